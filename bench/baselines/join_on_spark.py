"""Compares two Parquet files as one would by hand in Spark, and prints the four counts."""
import sys

from pyspark.sql import SparkSession, functions

spark = SparkSession.builder.getOrCreate()
source, target = (spark.read.parquet(path) for path in sys.argv[1:3])
same = functions.lit(True)
for name in source.columns[1:]:
    same &= source[name].eqNullSafe(target[name])
row_class = (
    functions.when(target.id.isNull(), "only_in_source")
    .when(source.id.isNull(), "only_in_target")
    .when(same, "in_sync")
    .otherwise("different")
)
counts = dict(source.join(target, source.id == target.id, "full").groupBy(row_class).count().collect())
print(",".join(str(counts.get(name, 0)) for name in ("in_sync", "different", "only_in_source", "only_in_target")))
