/** Buckets, through the AWS SDK. */
package dev.rowcall.internal.addon.s3;
