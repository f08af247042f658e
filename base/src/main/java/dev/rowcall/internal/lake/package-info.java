/** A version of a Delta or Iceberg table as its own library describes it: columns, files and deletions. */
package dev.rowcall.internal.lake;
