name: clean-csv
description: Cleans one CSV file by trimming spaces and dropping blank or duplicate rows. Use when the user wants a messy spreadsheet export tidied or deduplicated. Not for log files; use analyze-log.
version: 1.0.0
kind: tool
# It only ever adds a new file beside its input, and the same one each time.
side_effects: false
entry: scripts/clean.py
trigger_keywords: [csv, spreadsheet, duplicates, deduplicate]
parameters:
  - name: source_path
    type: string
    required: true
    description: Path of the CSV file, taken from the user's message or an earlier result
  - name: key_columns
    type: array
    items: { type: string }
    description: Columns that identify a row, such as [email]. All columns if left out
  - name: ignore_case
    type: boolean
    default: false
    description: Whether rows that differ only in letter case are duplicates
  - name: delimiter
    type: string
    enum: [comma, semicolon, tab]
    default: comma
    description: What separates the cells
return:
  cleaned_path: { type: string, required: true, description: The new file }
  rows_kept: { type: integer, required: true, description: Rows below the new file's header }
  blank_rows: { type: integer, description: Blank rows dropped }
  duplicate_rows: { type: integer, description: Duplicate rows dropped }
