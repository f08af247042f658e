package dev.rowcall.internal.result;

import java.util.Map;

/**
 * What a column adds up to, as exact decimal text.
 *
 * @param difference the target's less the source's
 * @param byClass the parts of that difference, which add up to it, by the labels of the classes that have one
 */
public record Total(String column, String source, String target, String difference, Map<String, String> byClass) {}
