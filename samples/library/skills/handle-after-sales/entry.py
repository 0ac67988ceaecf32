from typing import Any

from .scripts.ledger import record_once
from .scripts.policy import why_no_invoice, why_no_refund


def execute_skill(parameters: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
    order_id = parameters["order_id"]
    query = {"select_sql": "SELECT * FROM orders WHERE id = ?", "bound_values": [order_id]}
    found = context["skills"]["query-database"](query)
    if not found["success"]:
        return found
    if not found["data"]["rows"]:
        return {"success": False, "error": f"没有订单 {order_id}，请核对订单号"}

    order = found["data"]["rows"][0]
    context["step"]("读取订单", order)
    data = {"order_id": order_id, "status": order["status"]}
    service_type = parameters["service_type"]
    if service_type == "query":
        return {"success": True, "summary": f"{order['product']}{order['status']}", "data": data}

    is_refund = service_type == "refund"
    refusal = why_no_refund(order) if is_refund else why_no_invoice(order)
    if refusal:
        return {"success": False, "error": refusal}
    ticket = {"order_id": order_id, "service_type": service_type, "amount": order["amount"]}
    if not record_once(ticket if is_refund else {**ticket, "title": parameters["invoice_title"]}):
        return {"success": False, "error": "这件事已经登记过，不会重复办理"}
    done = "退款" if is_refund else f"抬头为{parameters['invoice_title']}的发票"
    return {"success": True, "summary": f"已登记{done}，金额 {order['amount']:g} 元", "data": {**data, "amount": order["amount"]}}
