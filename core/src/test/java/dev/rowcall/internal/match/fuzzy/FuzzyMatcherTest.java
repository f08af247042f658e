package dev.rowcall.internal.match.fuzzy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.match.Policy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzyMatcherTest {
    private static final List<String> TERMS = List.of(
            "Renewal",
            "Endorsement",
            "New Business",
            "Cancellation",
            "Reinstatement",
            "Direct Debit",
            "Accounts Receivable",
            "Commercial Auto",
            "Commercial Property",
            "Research and Development",
            "Asset Management",
            "Paid",
            "Approved",
            "Côte d'Ivoire",
            "United States of America",
            "Iran",
            "USD",
            "GBP",
            "C",
            "C++",
            "Grade A+",
            "Straße",
            "2018 Harbour League season",
            "Henry VIII",
            "Plank 2 by 4",
            "Version 1.5",
            "Łódź",
            "北京市朝阳区",
            "上海市浦东新区",
            "とうきょうタワー",
            "กรุงเทพมหานคร",
            "Санкт-Петербург");

    private static List<Guess> guess(List<String> reference, String value) {
        return matcher(reference).guess(List.of(value), 1, new Cancellation()).get(0);
    }

    private static FuzzyMatcher matcher(List<String> reference) {
        return new FuzzyMatcher(reference.stream().map(Entry::of).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Renewl                      | Renewal
            Rnewal                      | Renewal
            Cancelaltion                | Cancellation
            Endorsmnt                   | Endorsement
            "  NEW   business "         | New Business
            NewBusiness                 | New Business
            New Bus.                    | New Business
            Business, New               | New Business
            Asset Mgmt                  | Asset Management
            Research & Development      | Research and Development
            Policy renewal              | Renewal
            Reinstatement (manual)      | Reinstatement
            cote divoire                | Côte d'Ivoire
            U.S.A.                      | United States of America
            usd                         | USD
            c++                         | C++
            STRASSE                     | Straße
            Lodz                        | Łódź
            StraÃŸe                     | Straße
            Harbour League 2018         | 2018 Harbour League season
            Henry 8                     | Henry VIII
            北京朝阳区                    | 北京市朝阳区
            とうきょタワー                | とうきょうタワー
            กรุงเทพมหานค                 | กรุงเทพมหานคร
            санкт петербур              | Санкт-Петербург
            """)
    void correctsAtTheDefaultStrength(String value, String wanted) {
        Guess best = guess(TERMS, value).get(0);

        assertThat(best.entry().target()).isEqualTo(wanted);
        assertThat(best.tied()).isFalse();
        assertThat(best.score()).isGreaterThanOrEqualTo(Policy.DEFAULT_STRENGTH);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Banana",
                "Direct Credit",
                "Accounts Payable",
                "Commercial",
                "Unpaid",
                "Not approved",
                "Non-renewal",
                "Iraq",
                "USS",
                "GBX",
                "C#",
                "Grade A-",
                "Grade B+",
                "Plank 2 by 5",
                "2019 Harbour League season",
                "Henry VII",
                "Plank 4 by 2",
                "Version 15",
                "Version 1.05",
                "???",
                "广州市"
            })
    void abstainsWhereTheMeaningMayDiffer(String value) {
        assertThat(guess(TERMS, value))
                .allSatisfy(guess -> assertThat(guess.score()).isLessThan(Policy.DEFAULT_STRENGTH));
    }

    @Test
    void marksEveryGuessOfATie() {
        assertThat(guess(List.of("Depot 1", "Depot 2", "Head office"), "Depot 3"))
                .extracting(guess -> guess.entry().target(), Guess::tied)
                .containsExactly(tuple("Depot 1", true), tuple("Depot 2", true), tuple("Head office", false));
        assertThat(guess(List.of("us", "US"), "Us").get(0).tied()).isTrue();
    }

    @Test
    void onlyADifferenceOfCaseOrSpaceScoresOne() {
        assertThat(guess(TERMS, "renewal ").get(0).score()).isEqualTo(1);
        assertThat(guess(TERMS, "Renewal.").get(0).score()).isLessThan(1);
    }

    @Test
    void leavesOutTextThatIsTooLongToBeAName() {
        String essay = "word ".repeat(FuzzyMatcher.LONGEST);

        assertThat(guess(List.of(essay + "a"), "word word")).isEmpty();
        assertThat(guess(TERMS, essay)).isEmpty();
    }

    @Test
    void neitherOrderNorThreadsNorOtherValuesChangeAGuess() {
        Random random = new Random(1);
        List<String> reference = new ArrayList<>(names(2000, random));
        List<String> values = reference.stream()
                .limit(600)
                .map(name -> withTypo(name, random))
                .toList();
        List<List<Guess>> first = matcher(reference).guess(values, 1, new Cancellation());

        Collections.shuffle(reference, random);
        reference.addAll(List.copyOf(reference.subList(0, 100)));
        FuzzyMatcher shuffled = matcher(reference);

        assertThat(shuffled.guess(values, 4, new Cancellation())).isEqualTo(first);
        assertThat(shuffled.guess(values.subList(500, 510), 1, new Cancellation()))
                .isEqualTo(first.subList(500, 510));
    }

    @Test
    void aBoundedSearchFindsWhatAFullOneDoes() {
        Random random = new Random(2);
        List<Entry> entries = names(5000, random).stream().map(Entry::of).toList();
        List<String> values = entries.stream()
                .limit(300)
                .map(entry -> withTypo(entry.text(), random))
                .toList();

        List<List<Guess>> bounded = new FuzzyMatcher(entries, 1000).guess(values, 1, new Cancellation());
        List<List<Guess>> full = new FuzzyMatcher(entries, Integer.MAX_VALUE).guess(values, 1, new Cancellation());

        assertThat(IntStream.range(0, values.size())
                        .filter(i -> bounded.get(i)
                                .get(0)
                                .entry()
                                .equals(full.get(i).get(0).entry()))
                        .count())
                .isGreaterThanOrEqualTo(297);
    }

    private static List<String> names(int count, Random random) {
        List<String> syllables = List.of("ka", "lo", "mir", "ten", "sa", "bru", "vel", "do", "nis", "por", "gan", "te");
        Supplier<String> word = () ->
                random.ints(3, 0, syllables.size()).mapToObj(syllables::get).collect(joining());
        return Stream.generate(() -> word.get() + " " + word.get() + " Trading")
                .distinct()
                .limit(count)
                .toList();
    }

    private static String withTypo(String name, Random random) {
        return new StringBuilder(name)
                .deleteCharAt(1 + random.nextInt(name.length() - 1))
                .toString();
    }
}
