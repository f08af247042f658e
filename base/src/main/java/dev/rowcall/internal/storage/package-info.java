/** Files by their addresses, on this machine or in a bucket, and the optional libraries that reach them. */
package dev.rowcall.internal.storage;
