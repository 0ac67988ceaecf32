name: query-database
description: 用只读 SQL 查询 SQLite 数据库。当用户要统计销量、汇总金额或列出表里的记录时使用；办理单个订单的退款或发票不要用本技能，请用 handle-after-sales。
version: 1.0.0
kind: tool
side_effects: false
timeout: 10
trigger_keywords: [数据库, SQL, 统计, 汇总, 销量]
parameters:
  select_sql:
    type: string
    required: true
    description: 一条 SELECT 语句，例如 SELECT count(*) AS total FROM orders
  bound_values:
    type: array
    default: []
    description: 依次填入语句中每个 ? 的值，例如 ["A1001"]
  database_path:
    type: string
    description: SQLite 文件的路径，必须来自用户或之前的结果；不填则查询自带的示例商店
  max_rows:
    type: integer
    minimum: 1
    maximum: 50
    default: 20
    description: 最多返回的行数，例如 10
return:
  rows: { type: array, required: true, description: 每行一个对象，键为列名 }
  truncated: { type: boolean, required: true, description: 是否还有更多的行 }
