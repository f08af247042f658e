package dev.rowcall.internal.base;

import java.util.regex.Pattern;

/** The one place that hides passwords. */
public final class Secrets {
    private static final String NAME = "(?i)((?:password|passwd|pwd|secret|token)\\w*\\s*=)";
    private static final Pattern LOGIN = Pattern.compile("(?s)(://[^:/]*:).*@");
    private static final Pattern SETTING = Pattern.compile(NAME + "[^&;]*");
    private static final Pattern LOGIN_IN_WORD = Pattern.compile("(://[^:/\\s]*:)\\S*@");
    private static final Pattern SETTING_IN_WORD = Pattern.compile("(?<=[?&;])" + NAME + "[^&;\\s]*");

    private Secrets() {}

    /** Masks one whole URL or argument, where a password may hold spaces. */
    public static String mask(String url) {
        return LOGIN.matcher(SETTING.matcher(url).replaceAll("$1***")).replaceAll("$1***@");
    }

    /** Masks the URLs within a sentence. */
    public static String maskWords(String text) {
        return LOGIN_IN_WORD
                .matcher(SETTING_IN_WORD.matcher(text).replaceAll("$1***"))
                .replaceAll("$1***@");
    }
}
