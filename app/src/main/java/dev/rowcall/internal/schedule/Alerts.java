package dev.rowcall.internal.schedule;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.jobs.Workspace;
import dev.rowcall.internal.project.definition.Keys;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Sends the alerts that are due. One that fails is tried again, after twice as long each time, also after a restart. */
public record Alerts(Workspace workspace, History history, Clock clock) {
    private static final int MOST_ATTEMPTS = 10;
    private static final Duration FIRST_WAIT = Duration.ofSeconds(10);

    /** Where alerts go. */
    interface Channel {
        void send(Notification news);
    }

    /** Throws a mistake in any alert. */
    public void check() {
        channels();
    }

    private List<Channel> channels() {
        return workspace.project().stream()
                .flatMap(project -> project.top().entries(Keys.ALERTS, Keys.OF_ALERT).stream())
                .<Channel>map(alert -> {
                    if (alert.has(Keys.WEBHOOK) == alert.has(Keys.EMAIL)) {
                        throw alert.spot().problem("an alert needs either Webhook or Email");
                    }
                    return alert.has(Keys.WEBHOOK)
                            ? Webhook.of(alert, workspace.environment())
                            : Email.of(alert, workspace.environment());
                })
                .toList();
    }

    public void deliver(String baseUrl, Consumer<String> log) {
        for (History.Alert alert : history.dueAlerts(clock.instant())) {
            Optional<Instant> again = Optional.empty();
            try {
                history.run(alert.run())
                        .ifPresent(run -> channels().stream()
                                .skip(alert.channel())
                                .limit(1)
                                .forEach(channel -> channel.send(Notification.of(run, baseUrl))));
            } catch (Problem e) {
                again = Optional.of(clock.instant().plus(FIRST_WAIT.multipliedBy(1L << alert.attempts())))
                        .filter(unused -> alert.attempts() + 1 < MOST_ATTEMPTS);
                log.accept("The alert for run " + alert.run()
                        + (again.isPresent() ? " will be tried again: " : " was given up: ") + e.getMessage());
            }
            history.attempted(alert, again);
        }
    }
}
