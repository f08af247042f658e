/**
 * The benchmark behind {@code ./benchmark}. {@link dev.rowcall.bench.Scenarios} lists what is measured, and is the
 * place to add more.
 */
@NullMarked
package dev.rowcall.bench;

import org.jspecify.annotations.NullMarked;
