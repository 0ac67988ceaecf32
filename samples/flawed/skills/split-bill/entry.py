from typing import Any


def execute_skill(parameters: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
    tip = parameters["bill_total"] * parameters["tip_percent"] / 100
    each = round((parameters["bill_total"] - tip) / parameters["people_count"], 2)
    return {"success": True, "summary": f"Each person pays {each:.2f}", "data": {"each": each}}
