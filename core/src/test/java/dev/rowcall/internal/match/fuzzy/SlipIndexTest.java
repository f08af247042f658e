package dev.rowcall.internal.match.fuzzy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class SlipIndexTest {
    private static String word(Random random) {
        return random.ints(3 + random.nextInt(5), 'a', 'e')
                .mapToObj(Character::toString)
                .collect(joining());
    }

    private static Set<String> slipsOf(String word) {
        Set<String> slips = new HashSet<>();
        for (int at = 0; at <= word.length(); at++) {
            String before = word.substring(0, at);
            String rest = word.substring(at);
            for (char letter = 'a'; letter < 'e'; letter++) {
                slips.add(before + letter + rest);
                slips.add(before + letter + StringUtils.substring(rest, 1));
            }
            slips.add(before + StringUtils.substring(rest, 1));
            slips.add(before + rest.replaceFirst("(.)(.)", "$2$1"));
        }
        slips.remove(word);
        return slips;
    }

    @Test
    void itFindsJustTheEntriesThatAreOneLetterOffUnlessTheyAreMany() {
        Random random = new Random(19);
        List<String> entries =
                Stream.generate(() -> word(random)).distinct().limit(400).toList();
        SlipIndex index = new SlipIndex(entries.stream().map(Phrase::of).toList());
        for (int i = 0; i < 2000; i++) {
            String value = word(random);
            List<String> near =
                    entries.stream().filter(slipsOf(value)::contains).toList();
            assertThat(Arrays.stream(index.near(Phrase.of(value))).mapToObj(entries::get))
                    .as(value)
                    .containsExactlyElementsOf(near.size() > 2 ? List.of() : near);
        }
    }

    @Test
    void aSlipIsFoundHoweverLittleEffortTheSearchHas() {
        List<Entry> entries = Stream.concat(
                        Stream.of("Regional board of harbour elections in Northmoor"),
                        IntStream.range(0, 200).mapToObj("Perl board in Northmoor %d"::formatted))
                .map(Entry::of)
                .toList();
        assertThat(new FuzzyMatcher(entries, 1)
                        .guess(List.of("Regional board of harbour erlections in Northmoor"), 1, new Cancellation())
                        .get(0)
                        .get(0)
                        .entry())
                .isEqualTo(entries.get(0));
    }

    @Test
    void initialsAreNotTakenOnTrustWhereOneLetterWouldDo() {
        Function<List<String>, Double> score = others -> new FuzzyMatcher(
                        Stream.concat(Stream.of("Amber Grain Association", "Harbour Board"), others.stream())
                                .map(Entry::of)
                                .toList())
                .guess(List.of("Aga"), 1, new Cancellation())
                .get(0)
                .get(0)
                .score();
        assertThat(score.apply(List.of())).isGreaterThan(0.6);
        assertThat(score.apply(List.of("Anga"))).isLessThan(0.6);
    }
}
