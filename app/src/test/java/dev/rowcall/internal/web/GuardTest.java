package dev.rowcall.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a browser may not do. */
class GuardTest {
    @TempDir
    Path outside;

    private Path folder;
    private Served served;

    @BeforeEach
    void start() throws IOException {
        folder = Files.createDirectory(outside.resolve("project"));
        Files.writeString(outside.resolve("private.csv"), "id\nprivate-value\n");
        Files.writeString(folder.resolve("a.csv"), "id\n1\n");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside.resolve("private.csv"));
        served = new Served(folder, "Validations:\n- {Name: Files, Source: a.csv, Target: a.csv}\n");
    }

    @AfterEach
    void stop() {
        served.close();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(served.uri(path));
    }

    @Test
    void nothingAnswersWithoutTheToken() throws Exception {
        for (String path : List.of("/", "/api/jobs", "/metrics", "/assets/site.js", "/?token=wrong")) {
            HttpResponse<String> response = Served.send(request(path));
            assertThat(response.statusCode()).as(path).isEqualTo(401);
            assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'");
        }
    }

    @Test
    void theCookieDoesNotServeAnotherSite() throws Exception {
        String cookie = Served.send(request(served.link()))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        HttpRequest.Builder start = request("/api/runs?job=Files")
                .header("Cookie", cookie.replaceFirst(";.*", ""))
                .POST(HttpRequest.BodyPublishers.noBody());

        assertThat(cookie).contains("HttpOnly");
        assertThat(Served.send(start).statusCode()).isEqualTo(403);
        assertThat(Served.send(start.copy().header("Origin", "https://elsewhere.example"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(Served.send(start.copy()
                                .header("Origin", "http://" + served.uri("/").getAuthority()))
                        .statusCode())
                .isEqualTo(202);
    }

    @Test
    void anotherHostNameIsRefused() throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), served.uri("/").getPort())) {
            socket.getOutputStream()
                    .write(("GET /?token=" + Served.TOKEN + " HTTP/1.0\r\nHost: elsewhere.example\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 403 ", "--public-url");
        }
    }

    @Test
    void onlyConfiguredSourcesAndFilesUnderTheFolderCanBeNamed() throws Exception {
        for (String place : List.of(
                "../private.csv",
                outside + "/private.csv",
                "link.csv",
                ".rowcall/history.sqlite",
                "postgresql://127.0.0.1:" + served.uri("/").getPort() + "/x")) {
            assertThat(served.post("/api/plan", "{\"source\": \"a.csv\", \"target\": \"" + place + "\"}")
                            .path("error")
                            .asText())
                    .contains("nor a file under its folder");
        }
        assertThat(served.get("/api/result?file=../private.csv").path("error").asText())
                .contains("nor a file under");
    }

    @Test
    void sqlReadsNoOtherFile() throws Exception {
        String read = "SELECT * FROM read_csv('" + outside + "/private.csv')";
        served.post(
                "/api/jobs",
                "{\"name\": \"Peek\", \"source\": \"a.csv\", \"target\": \"a.csv\", \"options\": {\"source-query\": [\""
                        + read + "\"]}}");

        assertThat(served.run("Peek").toString()).contains("error", "disabled").doesNotContain("private-value");
        served.run("Files");
        assertThat(served.get("/api/result/rows?run=2&where=" + Views.encode("EXISTS (" + read + ")"))
                        .path("error")
                        .asText())
                .contains("disabled");
    }

    @Test
    void applyingIsOffAndRequestsAreSmall() throws Exception {
        served.run("Files");

        assertThat(served.post("/api/result/apply?run=1&confirm=yes", "")
                        .path("error")
                        .asText())
                .contains("--allow-apply");
        assertThat(served.send("POST", "/api/plan", " ".repeat((2 << 20) + 1)).statusCode())
                .isEqualTo(413);
    }

    @Test
    void aSecondServerKeepsOutOfTheState() {
        assertThatThrownBy(() -> new Served(folder, "Tests: []\n")).hasMessageContaining("Another server is using");
    }
}
