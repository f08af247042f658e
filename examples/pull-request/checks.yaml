Variables:
  schema: prod
Data sources:
- {Name: warehouse, Url: "${WAREHOUSE}"}
Tests:
- {Name: one row for each order, Data source: warehouse, Table: "${schema}.orders", Column: order_id, Expectation: unique}
- {Name: each has a status, Data source: warehouse, Table: "${schema}.orders", Column: status, Expectation: not null, Severity: warn}
- {Name: known statuses, Data source: warehouse, Table: "${schema}.orders", Column: status, Expectation: accepted values, Values: [new, paid]}
- {Name: known customers, Data source: warehouse, Table: "${schema}.orders", Column: customer_id, Expectation: references, References: prod.customers.customer_id}
- {Name: loaded today, Data source: warehouse, Table: "${schema}.orders", Column: loaded_at, Expectation: fresh, Within: 1d}
- {Name: not empty, Data source: warehouse, Table: "${schema}.orders", Expectation: set row count, Expected row count: "> 0"}
