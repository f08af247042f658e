/** Brings rows together that no key pairs one to one: by sums, by nearness, and through corrected keys. The judge still classes them. */
package dev.rowcall.internal.judge.reconcile;
