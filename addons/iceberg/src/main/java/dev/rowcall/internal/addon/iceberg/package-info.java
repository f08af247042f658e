/** Iceberg tables. Iceberg's own library reads the metadata, asks catalogs, and says which deletes apply to which file. */
package dev.rowcall.internal.addon.iceberg;
