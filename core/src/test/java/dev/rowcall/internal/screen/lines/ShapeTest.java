package dev.rowcall.internal.screen.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TextProfile;
import java.math.BigInteger;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    private static final String CHARACTERS = "0012345699-+.:eETZ ,x";

    /** A value that a shape takes must never change what the first rows suggested. */
    @ParameterizedTest
    @CsvSource({
        "WHOLE_NUMBER, -10",
        "NUMBER, -10.5e+1234",
        "NUMBER, 0.25",
        "DATE, 2000-02-29",
        "DATE, 2023-10-31",
        "TIME, 23:59:59.123456789",
        "TIME, 09:30",
        "TIMESTAMP, 2024-02-29 20:59:50.5",
        "ZONED_TIMESTAMP, 2024-12-31T10:00:00+17:30",
        "ZONED_TIMESTAMP, 2024-01-01 10:00Z",
        "BOOLEAN, t"
    })
    void takesOnlyValuesThatKeepTheKind(Shape shape, String first) {
        Reading suggested = reading(first, first);
        assertThat(Shape.of(suggested, shape == Shape.WHOLE_NUMBER)).contains(shape);
        assertThat(fits(shape, first)).isTrue();
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 5000; i++) {
            String text = mutate(first, random);
            if (!text.isEmpty() && fits(shape, text)) {
                assertThat(reading(first, text)).as(text).isEqualTo(suggested);
                if (shape == Shape.WHOLE_NUMBER) {
                    assertThat(new BigInteger(text)).hasToString(text);
                }
            }
        }
    }

    private static String mutate(String original, SplittableRandom random) {
        StringBuilder text = new StringBuilder(original);
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            String added = random.nextInt(4) == 0 ? "" : "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
            text.replace(at, random.nextInt(8) == 0 ? text.length() : at + random.nextInt(2), added);
        }
        return text.toString();
    }

    /** Digits follow the field, so that reading past its end would show. */
    private static boolean fits(Shape shape, String text) {
        return shape.fits(("," + text + "00:00").getBytes(UTF_8), 1, 1 + text.length());
    }

    private static Reading reading(String first, String later) {
        TextProfile profile = new TextProfile(Optional.empty(), SpellingHints.NONE);
        profile.add(first);
        profile.add(later);
        return TextProfile.settle(
                Sides.of(side -> Family.UNTYPED), Sides.of(side -> Optional.of(profile)), Sides.of(side -> false));
    }
}
