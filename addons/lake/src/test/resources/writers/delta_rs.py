"""Writes the Delta table t with delta-rs, and beside it what delta-rs reads back."""
import os

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake

from rows import rows

write_deltalake("t", rows(0, 300), partition_by=["day", "shop"])
pq.write_table(DeltaTable("t").to_pyarrow_table(), "first")
DeltaTable("t").delete("id % 17 = 0")
DeltaTable("t").update({"name": "'changed'"}, predicate="id % 50 = 1")
DeltaTable("t").create_checkpoint()
write_deltalake("t", rows(300, 400).append_column("extra", pa.array(range(100))), mode="append", schema_mode="merge")
DeltaTable("t").optimize.compact()
DeltaTable("t").delete("id = 301")
pq.write_table(DeltaTable("t").to_pyarrow_table(), "last")
# At an ordinary exit, Arrow's threads sometimes abort the process.
os._exit(0)
