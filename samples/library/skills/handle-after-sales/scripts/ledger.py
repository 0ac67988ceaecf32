import json
from pathlib import Path
from typing import Any


def record_once(ticket: dict[str, Any]) -> bool:
    """模型可能连续调用多次，所以同一订单的同一件事只登记一次。"""
    ledger = Path("after-sales.jsonl")
    lines = ledger.read_text(encoding="utf-8").splitlines() if ledger.exists() else []
    recorded = {(each["order_id"], each["service_type"]) for each in map(json.loads, lines)}
    if (ticket["order_id"], ticket["service_type"]) in recorded:
        return False
    with ledger.open("a", encoding="utf-8") as file:
        file.write(json.dumps(ticket, ensure_ascii=False) + "\n")
    return True
