# yaml-language-server: $schema=../docs/project.schema.json
# Run it with: rowcall run examples/checks.yaml
Data sources:
- Name: shop
  Url: .

Validations:
- Name: The ledger has the morning's first sales
  Source: till.csv
  Target: ledger.csv
  Key: txn_id
  Columns: [sold_at, quantity, amount]
  Source where: txn_id <= 1004
  Target where: TxnID <= 1004

Tests:
- Name: No sale is free
  Data source: shop
  Query: SELECT * FROM till WHERE amount <= 0
  Expectation: set is empty
- Name: Every sale reached the ledger
  Tags: ledger
  First data source: shop
  First query: SELECT TxnID, ItemName, Amount FROM ledger
  Second data source: shop
  Second query: SELECT txn_id, item_name, amount FROM till
  Expectation: contains
  Key: txn_id

Reference checks:
- Name: Everything sold is on the menu
  Data: till.csv
  Reference: menu.csv
  Column: item_name=item
