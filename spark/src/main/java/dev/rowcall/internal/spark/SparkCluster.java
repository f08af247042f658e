package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Places;
import dev.rowcall.internal.source.Source;
import java.lang.reflect.Member;

/** Spark as the screen of one comparison. */
public record SparkCluster(Submission spark, long partBytes) implements Cluster {
    /** Found as a service. */
    public static final class Provider implements Cluster.Provider {
        @Override
        public Cluster at(String master, long partBytes, Resources resources) {
            return new SparkCluster(new Submission(master, resources), partBytes);
        }
    }

    @Override
    public Member open(Place place) {
        Source source = Places.tryOpen(place).orElseGet(() -> HadoopTable.open(place, spark));
        if (source.origin().address().isEmpty()) {
            source.close();
            throw new Problem("Spark's executors cannot read " + source.origin().label() + ". Save it as a file");
        }
        return new SharedSource(source, place, this);
    }

    @Override
    public void close() {
        spark.close();
    }
}
