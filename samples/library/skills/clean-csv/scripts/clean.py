import argparse
import csv
import io
import json
from pathlib import Path
from typing import Any

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


def clean(source: Path, key_columns: list[str], ignore_case: bool, delimiter: str) -> dict[str, Any]:
    with source.open(encoding="utf-8-sig", newline="") as file:
        rows = [[cell.strip() for cell in row] for row in csv.reader(file, delimiter=delimiter)]
    filled = [row for row in rows if any(row)]
    if not filled:
        raise ValueError(f"{source} is empty")
    header, *records = filled
    unknown = [name for name in key_columns if name not in header]
    if unknown:
        raise ValueError(f"There is no column {unknown[0]}. The columns are: {', '.join(header)}")

    kept: dict[tuple[str, ...], list[str]] = {}
    for record in records:
        key = [cell for name, cell in zip(header, record) if name in key_columns] if key_columns else record
        kept.setdefault(tuple(cell.casefold() if ignore_case else cell for cell in key), record)

    target = source.with_suffix(".clean.csv")
    write_new(target, [header, *kept.values()], delimiter)
    blank, duplicate = len(rows) - len(filled), len(records) - len(kept)
    return {
        "success": True,
        "summary": f"Rows kept: {len(kept)}. Dropped: {duplicate} duplicate, {blank} blank.",
        "data": {"cleaned_path": str(target), "rows_kept": len(kept), "blank_rows": blank, "duplicate_rows": duplicate},
    }


def write_new(target: Path, rows: list[list[str]], delimiter: str) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    content = text.getvalue().encode()
    if target.exists() and target.read_bytes() != content:
        raise ValueError(f"{target} already exists. Move it away first")
    target.write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trim a CSV file and drop its blank and duplicate rows.")
    parser.add_argument("--source_path", required=True, type=Path)
    parser.add_argument("--key_columns", nargs="*", default=[])
    parser.add_argument("--ignore_case", action="store_true")
    parser.add_argument("--delimiter", choices=DELIMITERS, default="comma")
    options = parser.parse_args()
    try:
        result = clean(options.source_path, options.key_columns, options.ignore_case, DELIMITERS[options.delimiter])
    except FileNotFoundError:
        result = {"success": False, "error": f"There is no file {options.source_path}. Ask the user for its path"}
    except (OSError, ValueError, csv.Error) as error:
        result = {"success": False, "error": str(error)}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
