package dev.rowcall.internal.schedule;

import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.report.Visible;

/** What an alert says: counts and a link. An error's own words stay out, since a database may quote a value in them. */
record Notification(String job, long run, String verdict, String counts, String link) {
    static Notification of(Run run, String baseUrl) {
        return new Notification(
                run.job(),
                run.id(),
                run.verdict(),
                run.verdict().equals("error") ? "The run failed" : run.headline(),
                baseUrl + "/runs/" + run.id());
    }

    String title() {
        return Visible.text(job) + ": " + verdict.replace('_', ' ');
    }
}
