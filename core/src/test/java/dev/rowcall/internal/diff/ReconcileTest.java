package dev.rowcall.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.match.fuzzy.Entry;
import dev.rowcall.internal.match.fuzzy.FuzzyMatcher;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.Total;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sums, pairing by nearness, and corrected keys. */
class ReconcileTest {
    @TempDir
    Path folder;

    private static BigDecimal parts(Total total) {
        return total.byClass().values().stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @Test
    void sumsAndTotalsAreExact() {
        Random random = new Random(24);
        for (int round = 0; round < 40; round++) {
            Sides<Map<Integer, BigDecimal>> sums = Sides.of(side -> new HashMap<>());
            Sides<List<String>> lines = Sides.of(side -> new ArrayList<>());
            for (int key = 1; key <= 30; key++) {
                BigDecimal whole = new BigDecimal(new BigInteger(1 + random.nextInt(110), random), 3);
                for (Side side : Side.values()) {
                    BigDecimal left = random.nextInt(6) == 0 ? whole.add(new BigDecimal("0.001")) : whole;
                    for (int part = random.nextInt(5); part > 0; part--) {
                        BigDecimal amount = part == 1 ? left : BigDecimal.valueOf(random.nextLong(), 3);
                        left = left.subtract(amount);
                        sums.get(side).merge(key, amount, BigDecimal::add);
                        lines.get(side).add(key + "," + amount.toPlainString() + ",note " + random.nextInt());
                    }
                }
            }
            lines.forEach(side -> Collections.shuffle(side, random));

            PairSummary pair = TestDiff.ofCsv(
                            folder, csv("k,amount,note", lines.source()), csv("k,amount,note", lines.target()))
                    .with("--key", "k", "--sum", "amount", "--decimal", ".")
                    .pair();

            Total total = pair.totals().get(0);
            Sides<BigDecimal> wanted =
                    sums.map(side -> side.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
            assertThat(List.of(total.source(), total.target(), total.difference()))
                    .containsExactly(
                            wanted.source().toPlainString(),
                            wanted.target().toPlainString(),
                            wanted.target().subtract(wanted.source()).toPlainString());
            assertThat(parts(total)).isEqualByComparingTo(total.difference());
            assertThat(pair.counts().inSync())
                    .isEqualTo(sums.source().entrySet().stream()
                            .filter(sum -> sums.target().containsKey(sum.getKey())
                                    && sum.getValue().compareTo(sums.target().get(sum.getKey())) == 0)
                            .count());
            assertThat(pair.counts().sourceRows()).isEqualTo(sums.source().size());
            assertThat(pair.leftOut()).containsExactly("the column note");
        }
    }

    private static String csv(String header, List<String> lines) {
        return header + "\n" + String.join("\n", lines) + "\n";
    }

    @Test
    void theRowsBehindASumThatDiffersAreKept() {
        TestDiff.Kept kept = TestDiff.ofCsv(
                        folder,
                        "k;day;amount\nA;1;1,50\nA;2;2,00\nB;3;5,00\nB;4;\nB;5;1,00\n;6;0,25\n",
                        "k,day,amount,who\nA,1,3.50,x\nB,3,7.00,y\n")
                .with("--key", "k", "--sum", "amount")
                .keep()
                .get(0);

        assertThat(TestDiff.classes(kept.summary())).isEqualTo("in_sync 1, different 1, null_key 1");
        assertThat(kept.summary().totals())
                .containsExactly(
                        new Total("amount", "9.75", "10.50", "0.75", Map.of("different", "1.00", "null_key", "-0.25")));
        assertThat(kept.rows())
                .filteredOn(row -> row.rowClass() == RowStatus.SUMMED)
                .extracting(row -> row.source().get(2).text())
                .containsExactlyInAnyOrder("3", "4", "5");
        assertThat(kept.summary().warnings()).noneMatch(warning -> warning.contains("who"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"A,n/a | no numbers", "A,€2.00 | cannot be added up"})
    void whatCannotBeAddedUpIsAnError(String line, String message) {
        assertThat(TestDiff.ofCsv(folder, "k,amount\nA,$1.00\n" + line + "\n", "k,amount\nA,3.00\n")
                        .with("--key", "k", "--sum", "amount")
                        .error())
                .contains(message);
    }

    @Test
    void pairingFindsAsManyPairsAsAFullSearchInAnyOrder() {
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            int cents = round % 3 == 0 ? 0 : random.nextInt(3);
            int days = random.nextInt(4);
            Sides<List<List<Integer>>> rows =
                    Sides.of(side -> Stream.generate(() -> List.of(random.nextInt(5), 1 + random.nextInt(12)))
                            .limit(1 + random.nextInt(11))
                            .collect(Collectors.toCollection(ArrayList::new)));
            Supplier<TestDiff> diff = () -> {
                Sides<String> files = rows.map(side -> csv(
                        "amount,day",
                        side.stream()
                                .map(row -> "1.0" + row.get(0) + "," + LocalDate.of(2024, 3, row.get(1)))
                                .toList()));
                TestDiff byDay = TestDiff.ofCsv(folder, files.source(), files.target())
                        .with("--pair-by", "amount,day", "--tolerance", "day=" + days + "d", "--skip-footer", "0");
                return cents == 0 ? byDay : byDay.with("--tolerance", "amount=0.0" + cents);
            };

            PairSummary pair = diff.get().pair();
            rows.forEach(side -> Collections.shuffle(side, random));

            assertThat(pair.counts().inSync())
                    .as("%s within %s and %s", rows, cents, days)
                    .isEqualTo(mostPairs(rows, 0, 0, cents, days, new HashMap<>()));
            assertThat(parts(pair.totals().get(0)))
                    .isEqualByComparingTo(pair.totals().get(0).difference());
            assertThat(diff.get().pair())
                    .extracting(PairSummary::totals, other -> other.details().samples())
                    .containsExactly(pair.totals(), pair.details().samples());
        }
    }

    /** Tries every partner that is still free for each source row from one on, and none. */
    private static int mostPairs(
            Sides<List<List<Integer>>> rows,
            int from,
            int taken,
            int cents,
            int days,
            Map<List<Integer>, Integer> known) {
        if (from < rows.source().size() && !known.containsKey(List.of(from, taken))) {
            int most = mostPairs(rows, from + 1, taken, cents, days, known);
            for (int i = 0; i < rows.target().size(); i++) {
                List<Integer> source = rows.source().get(from);
                List<Integer> target = rows.target().get(i);
                if ((taken >> i & 1) == 0
                        && Math.abs(source.get(0) - target.get(0)) <= cents
                        && Math.abs(source.get(1) - target.get(1)) <= days) {
                    most = Math.max(most, 1 + mostPairs(rows, from + 1, taken | 1 << i, cents, days, known));
                }
            }
            known.put(List.of(from, taken), most);
        }
        return known.getOrDefault(List.of(from, taken), 0);
    }

    @Test
    void theNearestAndTheAlikeArePairedFirst() {
        TestDiff.Kept kept = TestDiff.ofCsv(
                        folder,
                        "day,amount,who\n2024-03-04,5.00,a\n2024-03-20,7.00,b\n2024-03-20,7.00,c\n",
                        "day,amount,who\n2024-03-01,5.00,a\n2024-03-05,5.00,a\n2024-03-20,7.0,c\n2024-03-20,7.00,b\n")
                .with("--pair-by", "amount,day", "--tolerance", "day=3d", "--type", "amount=number")
                .keep()
                .get(0);

        assertThat(TestDiff.classes(kept.summary())).isEqualTo("in_sync 3, only_in_target 1");
        assertThat(kept.rows().get(0).target().get(0).text()).isEqualTo("2024-03-01");
    }

    @Test
    void moreRowsThanTheMemoryHoldsAreSortedOnDisk() {
        Sides<String> files = Sides.of(side -> csv(
                "n",
                IntStream.range(0, 40_000)
                        .mapToObj(i -> (i * 7919 % 40_000) * 10 + (side == Side.SOURCE ? 0 : 1) + ".5")
                        .toList()));

        assertThat(TestDiff.ofCsv(folder, files.source(), files.target())
                        .with("--pair-by", "n", "--tolerance", "1", "--memory", "4MB")
                        .classes())
                .isEqualTo("in_sync 40000");
        assertThat(TestDiff.ofCsv(folder, files.source(), files.target())
                        .with("--pair-by", "n", "--tolerance", "100", "--memory", "4MB")
                        .error())
                .contains("more than the memory holds");
    }

    @Test
    void keysGoThroughMappingsAndTheRestPairsWithoutThem() throws IOException {
        Path mappings = Files.writeString(
                folder.resolve("m.csv"),
                "value,match,approved,status\nsee 7,7,yes,unsure\nre 8,8,,corrected\nor 9,9,,unsure\nnot 9,9,no,corrected\n");
        TestPlace ledger = TestEngine.SQLITE.create(
                folder,
                "CREATE TABLE t (ref integer PRIMARY KEY, amount integer)",
                "INSERT INTO t VALUES (7, 1), (8, 2), (9, 3)");
        TestDiff diff = TestDiff.of(
                        Files.writeString(folder.resolve("bank.csv"), "ref,amount\nsee 7,1\nre 8,5\nor 9,3\nnot 9,4\n")
                                .toString(),
                        ledger.address())
                .with("--key-mappings", mappings.toString());

        assertThat(diff.classes()).isEqualTo("in_sync 1, different 1, only_in_source 2, only_in_target 1");
        assertThat(diff.pair().warnings())
                .anyMatch(warning -> warning.startsWith("1 key in") && warning.endsWith("nobody has approved"));
        assertThat(diff.with("--key", "ref", "--pair-by", "amount").classes())
                .isEqualTo("in_sync 2, different 1, only_in_source 1");
    }

    @Test
    void aCodeIsFoundInsideLongerText() {
        FuzzyMatcher matcher = new FuzzyMatcher(Stream.of("INV-1006", "INV-1007", "INV-10061", "CN-2024-17")
                .map(Entry::of)
                .toList());
        Function<String, List<String>> sure =
                value -> matcher.guess(List.of(value), 1, new Cancellation()).get(0).stream()
                        .filter(guess -> guess.score() >= 0.9)
                        .map(guess -> guess.entry().target())
                        .toList();

        assertThat(Stream.of("Payment INV-1006 thanks", "(inv 1006), March", "ref:INV1006.")
                        .map(sure))
                .containsOnly(List.of("INV-1006"));
        assertThat(sure.apply("credit cn/2024/17 today")).containsExactly("CN-2024-17");
        assertThat(Stream.of(
                                "INV-1006 and INV-1007",
                                "INV-1006 and INV-9999",
                                "for INV-1006-2 only",
                                "Payment INV-1008 thanks")
                        .map(sure))
                .containsOnly(List.of());
    }
}
