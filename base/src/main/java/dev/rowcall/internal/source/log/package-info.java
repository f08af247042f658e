/** What an engine's log of changes must offer, for a watch to follow it. */
package dev.rowcall.internal.source.log;
