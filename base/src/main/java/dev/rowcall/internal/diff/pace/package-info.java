/** Keeps a run's reading within the rate, the load and the length of transactions that the user allows. */
package dev.rowcall.internal.diff.pace;
