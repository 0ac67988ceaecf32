from typing import Any, Optional

RETURN_DAYS = 7


def why_no_refund(order: dict[str, Any]) -> Optional[str]:
    if order["status"] == "已退款":
        return "这笔订单已经退过款"
    if order["status"] == "运输中":
        return "订单还在运输中，请签收后再申请"
    if order["status"] == "已签收" and order["days_since_delivery"] > RETURN_DAYS:
        return f"签收已超过 {RETURN_DAYS} 天，请转人工客服"
    return None


def why_no_invoice(order: dict[str, Any]) -> Optional[str]:
    return None if order["status"] == "已签收" else f"订单{order['status']}，只有已签收的订单能开发票"
