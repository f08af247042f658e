package dev.rowcall.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
    private static final String JOB =
            "Validations:\n- {Name: Ledger, Source: a.csv, Target: b.csv, Key: id, Schedule: every 1h}\n";

    @TempDir
    Path folder;

    private final List<String> posted = new CopyOnWriteArrayList<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private HttpServer webhook;

    @BeforeEach
    void listen() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,v\n1,row-value\n");
        Files.writeString(folder.resolve("b.csv"), "id,v\n1,row-value\n");
        webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> {
            boolean refused = refusals.getAndDecrement() > 0;
            if (!refused) {
                posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
            exchange.sendResponseHeaders(refused ? 503 : 200, -1);
            exchange.close();
        });
        webhook.start();
    }

    @AfterEach
    void stop() {
        webhook.stop(0);
    }

    private String hook(String shape) {
        return "- {Webhook: 'http://127.0.0.1:" + webhook.getAddress().getPort() + "/secret-path', Format: " + shape
                + "}\n";
    }

    @Test
    void aChangeOfVerdictReachesEveryChannelOnce() throws Exception {
        GreenMail mail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        mail.start();
        String email = "- {Email: team@example.com, From: rowcall@example.com, Smtp: 'smtp://127.0.0.1:"
                + mail.getSmtp().getPort() + "'}\n";
        try (Served served =
                new Served(folder, JOB + "Alerts:\n" + hook("json") + hook("slack") + hook("teams") + email)) {
            served.passTimeTo("2026-01-01T00:00:00Z");
            served.passTimeTo("2026-01-01T01:00:00Z");
            assertThat(posted).isEmpty();

            Files.writeString(folder.resolve("b.csv"), "id,v\n1,other-value\n");
            served.passTimeTo("2026-01-01T02:00:00Z");
            served.passTimeTo("2026-01-01T03:00:00Z");

            assertThat(mail.getReceivedMessages()).hasSize(1);
            assertThat(mail.getReceivedMessages()[0].getSubject()).isEqualTo("Rowcall: Ledger: out of sync");
            posted.add(mail.getReceivedMessages()[0].getContent().toString());
            assertThat(posted)
                    .hasSize(4)
                    .allSatisfy(body -> assertThat(body)
                            .contains("1 different", served.uri("/runs/2").toString())
                            .doesNotContain("-value", Served.TOKEN));
            assertThat(posted.get(1)).startsWith("{\"text\":");
            assertThat(posted.get(2)).contains("AdaptiveCard");
        } finally {
            mail.stop();
        }
    }

    @Test
    void aRefusedAlertIsSentAgainAfterARestart() throws Exception {
        refusals.set(1);
        Files.delete(folder.resolve("b.csv"));
        try (Served served = new Served(folder, JOB + "Alerts:\n" + hook("json"))) {
            served.passTimeTo("2026-01-01T00:00:00Z");
            served.passTimeTo("2026-01-01T01:00:00Z");

            assertThat(served.log())
                    .singleElement()
                    .asString()
                    .contains("tried again", "503")
                    .doesNotContain("secret-path");
        }
        try (Served restarted = new Served(folder, JOB + "Alerts:\n" + hook("json"))) {
            restarted.passTimeTo("2026-01-01T01:00:05Z");
            assertThat(posted).isEmpty();
            restarted.passTimeTo("2026-01-01T01:00:11Z");
            restarted.passTimeTo("2026-01-01T01:30:00Z");

            assertThat(posted).singleElement().asString().contains("The run failed");
        }
    }
}
