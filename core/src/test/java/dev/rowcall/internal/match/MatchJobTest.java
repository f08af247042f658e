package dev.rowcall.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchJobTest {
    @TempDir
    Path folder;

    private MatchSummary run(Options options) throws IOException {
        Files.writeString(folder.resolve("data.csv"), "type\nRenewal\nRenewl\nRenewl\nBanana\n");
        Files.writeString(folder.resolve("types.csv"), "type\nRenewal\nCancellation\n");
        Sides<Endpoint> endpoints =
                new Sides<>("data.csv", "types.csv").map(name -> Endpoint.of(name, Optional.empty()));
        return new MatchJob(endpoints, MatchSpec.of(new Options(options.given(), folder)), new Cancellation())
                .run(new Progress().add("check"))
                .columns()
                .get(0);
    }

    @Test
    void anotherStrengthFollowsFromTheSummaryAsFromANewRun() throws IOException {
        MatchSummary summary = run(Options.NONE.with(MatchOptions.CORRECT, "true"));

        assertThat(Stream.of(0.0, 0.6, 1.0)
                        .map(strength -> summary.correctingAt(strength).corrected()))
                .containsExactly(3L, 2L, 0L);
        assertThat(summary.correctingAt(0)).isEqualTo(run(Options.NONE.with(MatchOptions.STRENGTH, "0")));
    }

    @Test
    void anApprovalChangesTheVerdictAndCanBeSaved() throws IOException {
        MatchSummary summary = run(Options.NONE.with(MatchOptions.CORRECT, "true"));
        MatchSummary approved = summary.under(Map.of(new Subject("Banana", List.of()), "Cancellation"));
        try (Writer out = Files.newBufferedWriter(folder.resolve("saved.csv"))) {
            ProposalsFile.write(List.of(approved), out);
        }

        assertThat(summary.verdict()).isEqualTo(MatchSummary.Verdict.FAILED);
        assertThat(approved.verdict()).isEqualTo(MatchSummary.Verdict.PASSED);
        assertThat(run(Options.NONE.with(MatchOptions.MAPPINGS, "saved.csv")).approvals())
                .isEqualTo(Map.of(new Subject("Banana", List.of()), "Cancellation"));
    }
}
