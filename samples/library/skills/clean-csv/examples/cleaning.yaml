- question: Tidy up stock.csv and drop the duplicate rows
  files: [stock.csv]
  parameters: { source_path: stock.csv }
  result: { success: true, data: { rows_kept: 4, duplicate_rows: 1, blank_rows: 1 } }
  outputs:
    stock.clean.csv: |
      sku,item,shelf
      T-1,Green tea,A
      T-2,Black tea,B
      t-2,black tea,b
      T-3,"Tea, loose",B

- question: Deduplicate stock.csv, whatever the letter case
  files: [stock.csv]
  parameters: { source_path: stock.csv, ignore_case: true }
  result: { data: { rows_kept: 3, cleaned_path: stock.clean.csv } }

- question: Keep one row for each shelf in the spreadsheet stock.csv
  files: [stock.csv]
  parameters: { source_path: stock.csv, key_columns: [shelf], ignore_case: true }
  result: { summary: "Rows kept: 2. Dropped: 3 duplicate, 1 blank." }

- question: Clean prices.csv, an export with semicolons
  files: [prices.csv]
  parameters: { source_path: prices.csv, delimiter: semicolon }
  outputs:
    prices.clean.csv: |
      item;price
      Kettle;24,50

- name: An earlier file is not replaced
  question: Remove the duplicates from prices.csv again
  files: [prices.csv, prices.clean.csv]
  parameters: { source_path: prices.csv, delimiter: semicolon }
  result: { success: false, error: { $contains: already exists } }

- name: An unknown column lists the real ones
  question: Deduplicate stock.csv by barcode
  files: [stock.csv]
  parameters: { source_path: stock.csv, key_columns: [barcode] }
  result: { success: false, error: { $contains: "sku, item, shelf" } }

- name: A file with no rows
  question: Tidy blank.csv
  files: [blank.csv]
  parameters: { source_path: blank.csv }
  result: { success: false, error: blank.csv is empty }

- name: An invented path
  question: Clean my CSV export
  parameters: { source_path: export.csv }
  result: { success: false, error: { $contains: Ask the user } }

- name: A wrong delimiter gets the usage message
  args: [--source_path, stock.csv, --delimiter, pipe]
  exit: 2
  stderr: invalid choice

- question: Which errors repeat most in server.log?
  trigger: false
  instead: analyze-log
