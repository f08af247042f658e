"""Compares two files with datacompy on Polars. Prints rows in sync, different, only in source, only in target."""

import sys

import polars
from datacompy.polars import PolarsCompare


def read(path):
    """Reads in the way that lets this baseline get the right answer soonest."""
    if path.endswith(".parquet"):
        # datacompy compares decimals as floats anyway, but first tries them as Python objects, which is slow.
        return polars.read_parquet(path).cast({polars.Decimal: polars.Float64})
    # Dates stay text.
    return polars.read_csv(path)


comparison = PolarsCompare(read(sys.argv[1]), read(sys.argv[2]), join_columns="id")
in_sync = comparison.count_matching_rows()
different = len(comparison.intersect_rows) - in_sync
print(in_sync, different, len(comparison.df1_unq_rows), len(comparison.df2_unq_rows), sep=",")
