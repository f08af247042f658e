/** Keeps a comparison's finished work beside its result, so that a run that is cut short can be taken up again. */
package dev.rowcall.internal.diff.resume;
