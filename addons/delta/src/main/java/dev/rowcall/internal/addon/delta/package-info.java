/** Delta tables. Delta Kernel reads the log and the deletion vectors. */
package dev.rowcall.internal.addon.delta;
