package dev.rowcall.internal.base;

import java.util.regex.Pattern;

/** The one place that hides passwords. */
public final class Secrets {
    private static final String NAME =
            "(?i)((?:(?:password|passwd|pwd|secret|token|key_base64|credentials|signature)\\w*|pvtkey|privatekey)\\s*=)";
    /** As in {@code jdbc:oracle:thin:user/password@host}. */
    private static final Pattern SLASHED_LOGIN = Pattern.compile("(?i)(jdbc:\\w+:\\w+:\\w+/)\\S*@");

    private static final Pattern LOGIN = Pattern.compile("(?s)(://[^:/]*:).*@");
    private static final Pattern SETTING = Pattern.compile(NAME + "(?:\\{(?:[^}]|}})*+}|[^&;]*)");
    private static final Pattern LOGIN_IN_WORD = Pattern.compile("(://[^:/\\s]*:)\\S*@");
    private static final Pattern SETTING_IN_WORD = Pattern.compile("(?<=[?&;][\\w-]{0,20})" + NAME + "[^&;\\s]*");

    private Secrets() {}

    /** Masks one whole URL or argument, where a password may hold spaces. */
    public static String mask(String url) {
        return LOGIN.matcher(SETTING.matcher(SLASHED_LOGIN.matcher(url).replaceAll("$1***@"))
                        .replaceAll("$1***"))
                .replaceAll("$1***@");
    }

    /** A URL without its secrets, which can be opened again once a password is given apart. */
    public static String remove(String url) {
        return mask(url)
                .replaceAll("[:/]\\*\\*\\*@", "@")
                .replaceAll("(?<=\\?)[\\w.]+=\\*\\*\\*&|[?&;][\\w.]+\\s*=\\*\\*\\*", "");
    }

    /** Masks the URLs within a sentence. */
    public static String maskWords(String text) {
        return LOGIN_IN_WORD
                .matcher(SETTING_IN_WORD
                        .matcher(SLASHED_LOGIN.matcher(text).replaceAll("$1***@"))
                        .replaceAll("$1***"))
                .replaceAll("$1***@");
    }
}
