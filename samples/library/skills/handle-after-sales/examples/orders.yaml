- question: 我的订单 A1003 到哪了
  parameters: { service_type: query, order_id: A1003 }
  result: { success: true, summary: 台灯运输中 }

- name: 七天内可以退款
  question: A1001 的保温杯漏水，我要退款
  parameters: { service_type: refund, order_id: A1001 }
  result: { success: true, data: { amount: 89 } }
  outputs:
    after-sales.jsonl: |
      {"order_id": "A1001", "service_type": "refund", "amount": 89.0}

- name: 第七天仍可退款
  question: 订单 A1006 申请退货
  parameters: { service_type: refund, order_id: A1006 }
  result: { success: true, summary: 已登记退款，金额 89 元 }

- name: 超过七天不能退款
  question: A1002 的键盘我想退货
  parameters: { service_type: refund, order_id: A1002 }
  result: { success: false, error: { $contains: 超过 7 天 } }

- name: 运输中要等签收
  question: A1003 不想要了，给我退款
  parameters: { service_type: refund, order_id: A1003 }
  result: { success: false, error: { $contains: 签收后 } }

- name: 重复调用不会退两次
  question: 再帮我给 A1001 退款一次
  files: [after-sales.jsonl]
  parameters: { service_type: refund, order_id: A1001 }
  result: { success: false, error: { $contains: 已经登记过 } }

- question: 给 A1002 开张发票，抬头写青山书店
  parameters: { service_type: invoice, order_id: A1002, invoice_title: 青山书店 }
  result: { summary: 已登记抬头为青山书店的发票，金额 459 元 }

- name: 没签收不能开发票
  question: 订单 A1004 能先开发票吗
  parameters: { service_type: invoice, order_id: A1004 }
  result: { success: false, error: { $contains: 待发货 } }

- name: 订单不存在
  question: 订单号 A9999 发货了吗
  parameters: { service_type: query, order_id: A9999 }
  result: { success: false, error: 没有订单 A9999，请核对订单号 }

- name: 数据库出错时如实转告
  question: 查一下订单 A1001 的进度
  parameters: { service_type: query, order_id: A1001 }
  stubs:
    query-database: { success: false, error: 数据库忙 }
  result: { success: false, error: 数据库忙 }

- question: 统计一下上个月所有商品的销量
  trigger: false
  instead: query-database
