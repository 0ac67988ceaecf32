import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

SAMPLE_SHOP = Path(__file__).parent / "data" / "shop.sql"
READING_ACTIONS = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION}


def execute_skill(parameters: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
    path = parameters.get("database_path")
    max_rows = parameters.get("max_rows", 20)
    if not isinstance(max_rows, int) or not 1 <= max_rows <= 50:
        return failure("max_rows 必须是 1 到 50 的整数")
    if path is not None and not Path(str(path)).is_file():
        return failure(f"找不到数据库文件 {path}，请向用户确认路径")
    try:
        with closing(open_read_only(path)) as database:
            cursor = database.execute(parameters.get("select_sql"), parameters.get("bound_values", []))
            rows = [dict(row) for row in cursor.fetchmany(max_rows + 1)]
    except (sqlite3.Error, sqlite3.Warning, TypeError, ValueError) as error:
        return failure("只允许读取，不能修改数据" if "not authorized" in str(error) else f"查询有误：{error}")

    shown = rows[:max_rows]
    truncated = len(rows) > max_rows
    summary = f"只显示前 {len(shown)} 行" if truncated else f"查到 {len(shown)} 行"
    return {"success": True, "summary": summary, "data": {"rows": shown, "truncated": truncated}}


def open_read_only(path: Any) -> sqlite3.Connection:
    if path is None:
        database = sqlite3.connect(":memory:")
        database.executescript(SAMPLE_SHOP.read_text(encoding="utf-8"))
    else:
        database = sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)
    database.row_factory = sqlite3.Row
    # 由数据库自己把关，比检查语句的文字可靠。
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in READING_ACTIONS else sqlite3.SQLITE_DENY)
    return database


def failure(message: str) -> dict[str, Any]:
    return {"success": False, "error": message}
