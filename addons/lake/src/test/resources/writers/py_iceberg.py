"""Writes an Iceberg table with PyIceberg, and what PyIceberg reads back. Prints its metadata file and its first snapshot.

Given the URL of a REST catalog, it writes there.
"""
import os
import sys

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.rest import RestCatalog
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.types import LongType

from rows import SCHEMA, rows

if len(sys.argv) > 1:
    catalog = RestCatalog("test", uri=sys.argv[1], **{"s3.endpoint": os.environ["AWS_ENDPOINT_URL"], "s3.region": os.environ["AWS_REGION"]})
else:
    catalog = SqlCatalog("test", uri="sqlite:///catalog.db", warehouse="file://" + os.getcwd())
catalog.create_namespace("shop")
table = catalog.create_table("shop.t", SCHEMA)
with table.update_spec() as spec:
    spec.add_identity("day")
table.append(rows(0, 300))
first = table.current_snapshot().snapshot_id
pq.write_table(table.scan().to_arrow(), "first")
table.delete("id >= 100 and id < 120")
table.overwrite(rows(500, 510), overwrite_filter="id < 10")
with table.update_spec() as spec:
    spec.add_identity("shop")
with table.update_schema() as schema:
    schema.rename_column("name", "title")
    schema.add_column("extra", LongType())
table.append(rows(300, 400).rename_columns({"name": "title"}).append_column("extra", pa.array(range(100))))
pq.write_table(table.scan().to_arrow(), "last")
print(table.metadata_location.removeprefix("file://"), first)
