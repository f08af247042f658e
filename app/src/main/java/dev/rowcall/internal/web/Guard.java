package dev.rowcall.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.SameSite;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets a request through only with the token, to a name of this server, and not from another site's page. */
record Guard(String token, Set<String> hostNames) {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";
    /** Another site can point a name at this machine, but not an address. */
    private static final Pattern ADDRESS = Pattern.compile("localhost|\\d+(\\.\\d+){3}|\\[[0-9a-f:.]+]");

    void check(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        String host = Objects.toString(request.header("Host"), "").toLowerCase(Locale.ROOT);
        String name = host.replaceFirst(":\\d+$", "");
        if (!ADDRESS.matcher(name).matches() && !hostNames.contains(name)) {
            throw new ForbiddenResponse("This server does not answer to that name. Start it with --public-url");
        }
        String origin = request.header("Origin");
        if (origin != null
                && !origin.toLowerCase(Locale.ROOT)
                        .replaceFirst("^https?://", "")
                        .equals(host)) {
            throw new ForbiddenResponse("Requests from other sites are refused");
        }
        // Cookies are shared by all ports of a host.
        String cookie = "rowcall_" + request.req().getLocalPort();
        if (isToken(request.queryParam("token"))) {
            request.cookie(new Cookie(
                    cookie,
                    token,
                    "/",
                    -1,
                    "https".equals(request.header("X-Forwarded-Proto")),
                    true,
                    null,
                    SameSite.LAX));
        } else if (!isToken(
                Objects.toString(request.header("Authorization"), "").replaceFirst("(?i)^Bearer ", ""))) {
            if (!isToken(request.cookie(cookie))) {
                throw new UnauthorizedResponse(
                        "Open the link that rowcall serve printed when it started. It holds the token");
            }
            if (origin == null && !request.req().getMethod().equals("GET")) {
                throw new ForbiddenResponse(
                        "A request that changes something needs an Origin, or the token in its Authorization header");
            }
        }
    }

    private boolean isToken(@Nullable String given) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "the guard";
    }
}
