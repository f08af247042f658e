package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.Storage;
import java.lang.reflect.Member;
import java.util.Optional;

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
    public Member open(SourceRequest place) {
        // A cluster may read s3:// by its own means.
        boolean hadoops = Storage.isInBucket(place.address()) && !AddOn.S3.isAvailable();
        Source source = (hadoops ? Optional.<Source>empty() : Engines.tryOpen(place))
                .orElseGet(() -> HadoopTable.open(place, spark));
        if (source.origin().address().isEmpty()) {
            source.close();
            throw Problem.unsupported(
                    "Spark's executors cannot read " + source.origin().label() + ". Save it as a file");
        }
        return new SharedSource(source, place, this);
    }

    @Override
    public void close() {
        spark.close();
    }
}
