/** Keeps a comparison of two live databases up to date, by reading again only the keys that change. */
package dev.rowcall.internal.watch;
