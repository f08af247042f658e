package dev.rowcall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumbersTest {
    @Test
    void aShortDecimalIsSpelledAsEveryOtherDouble() {
        Random random = new Random(21);
        for (int i = 0; i < 200_000; i++) {
            double value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12))
                    .doubleValue();
            for (double near : new double[] {value, Math.nextUp(Math.abs(value) + 1)}) {
                assertThat(Numbers.shortest(near)).isEqualTo(new BigDecimal(NumberOutput.toString(near, true)));
            }
        }
    }
}
