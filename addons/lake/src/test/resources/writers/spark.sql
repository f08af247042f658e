-- Run once for each table. ${t} is its name, ${using} its format and properties, and ${out} a folder for what Spark reads back.
CREATE TABLE ${t} (id INT, name STRING, price DECIMAL(9, 2), ratio FLOAT, flag BOOLEAN, bytes BINARY, at TIMESTAMP, local TIMESTAMP_NTZ,
    place STRUCT<city: STRING, zip: INT>, parts ARRAY<STRUCT<n: INT, label: STRING>>, tags MAP<STRING, STRUCT<weight: INT>>, day DATE, shop STRING)
  USING ${using};
INSERT INTO ${t} SELECT id, IF(id % 11 = 0, NULL, 'n' || id), id / 4, id / 10, id % 2 = 0, CAST('b' || id AS BINARY),
    TIMESTAMP '2024-03-14 10:00:00.123456Z' + make_dt_interval(id), TIMESTAMP_NTZ '1960-01-01 00:00:00.000001' + make_dt_interval(0, id),
    IF(id % 7 = 0, NULL, named_struct('city', 'c' || id, 'zip', id)), IF(id % 5 = 0, NULL, array(named_struct('n', id, 'label', 'l'), NULL)),
    IF(id % 9 = 0, NULL, map('k', named_struct('weight', id))), DATE '2024-03-14' + CAST(id % 2 AS INT), element_at(array('a b', 'é/%41=', NULL), CAST(id % 3 + 1 AS INT))
  FROM range(0, 600, 1, 1);
INSERT OVERWRITE DIRECTORY '${out}/first' USING parquet SELECT * FROM ${t};
DELETE FROM ${t} WHERE id % 17 = 0;
UPDATE ${t} SET name = 'changed' WHERE id % 50 = 1;
ALTER TABLE ${t} RENAME COLUMN name TO title;
ALTER TABLE ${t} RENAME COLUMN place.city TO town;
ALTER TABLE ${t} RENAME COLUMN parts.element.label TO word;
ALTER TABLE ${t} DROP COLUMN flag;
ALTER TABLE ${t} ADD COLUMNS (flag BOOLEAN, name STRING, place.street STRING, tags.value.extra INT);
ALTER TABLE ${t} ALTER COLUMN id TYPE BIGINT;
ALTER TABLE ${t} ALTER COLUMN ratio TYPE DOUBLE;
ALTER TABLE ${t} ALTER COLUMN price TYPE DECIMAL(20, 2);
INSERT INTO ${t} (id, name, flag, ratio, shop) VALUES (5000000000, 'new', true, 0.1, 'z');
DELETE FROM ${t} WHERE id % 19 = 0;
INSERT OVERWRITE DIRECTORY '${out}/last' USING parquet SELECT * FROM ${t};
