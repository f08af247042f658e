-- What a build leaves behind: all models in prod, and in dev those that the pull request touched.
CREATE SCHEMA prod;
CREATE TABLE prod.customers (customer_id integer, name text);
CREATE TABLE prod.orders (order_id integer, customer_id integer, status text, total numeric(8, 2), loaded_at timestamptz);
INSERT INTO prod.customers VALUES (7, 'Ada'), (8, 'Ben');
INSERT INTO prod.orders VALUES (1, 7, 'paid', 10.25, now()), (2, 8, 'new', 20.50, now()), (3, 8, 'paid', 31.00, now());

CREATE SCHEMA dev;
CREATE TABLE dev.orders AS
SELECT order_id, customer_id, nullif(status, 'new') AS status, round(total) AS total, loaded_at FROM prod.orders;
