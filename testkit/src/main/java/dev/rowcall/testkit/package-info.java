/** Scratch database servers on the loopback interface, and a proxy that slows, counts or cuts their traffic. */
@NullMarked
package dev.rowcall.testkit;

import org.jspecify.annotations.NullMarked;
