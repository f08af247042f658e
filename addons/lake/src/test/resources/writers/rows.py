"""The rows that both Python writers start from."""
import datetime
import decimal

import pyarrow as pa

SCHEMA = pa.schema([
    ("id", pa.int64()), ("name", pa.string()), ("price", pa.decimal128(9, 2)), ("at", pa.timestamp("us", "UTC")),
    ("local", pa.timestamp("us")), ("parts", pa.list_(pa.struct([("n", pa.int32())]))), ("day", pa.date32()), ("shop", pa.string()),
])


def rows(first, end):
    start = datetime.datetime(2024, 3, 14, 10, 0, 0, 123456)
    return pa.Table.from_pylist([{
        "id": i, "name": None if i % 11 == 0 else f"n{i}", "price": decimal.Decimal(i) / 4,
        "at": start.replace(tzinfo=datetime.timezone.utc) + datetime.timedelta(i), "local": start - datetime.timedelta(100 * i),
        "parts": None if i % 5 == 0 else [{"n": i}], "day": start.date() + datetime.timedelta(i % 2), "shop": ["a b", "é%41", None][i % 3],
    } for i in range(first, end)], SCHEMA)
