/** What Parquet files store, how to fetch just that from a bucket, and the SQL that makes a lake table's rows of it. */
package dev.rowcall.internal.file.parquet;
