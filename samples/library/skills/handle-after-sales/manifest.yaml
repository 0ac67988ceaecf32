name: handle-after-sales
description: 办理单个订单的售后：查进度、退款、开发票。当用户报出订单号，问到哪了、要退款或要发票时使用；统计多笔订单不要用本技能，请用 query-database。
version: 1.0.0
kind: business
side_effects: [在工作目录的 after-sales.jsonl 中登记退款和发票]
timeout: 15
depends_on: [query-database@^1.0.0]
trigger_keywords: [售后, 退款, 退货, 发票, 订单号]
parameters:
  type: object
  required: [service_type, order_id]
  properties:
    service_type:
      type: string
      enum: [query, refund, invoice]
      description: 要办的事：query 查进度，refund 退款，invoice 开发票
    order_id:
      type: string
      pattern: ^A[0-9]{4}$
      description: 订单号，字母 A 加四位数字，例如 A1001
    invoice_title:
      type: string
      default: 个人
      description: 发票抬头，例如“青山书店”
return:
  type: object
  required: [order_id]
  properties:
    order_id: { type: string, description: 订单号 }
    status: { type: string, description: 订单当前的状态 }
    amount: { type: number, description: 退款或开票的金额，单位为元 }
