- question: 统计一下一共有多少笔订单
  parameters: { select_sql: SELECT count(*) AS total FROM orders }
  result: { success: true, data: { rows: [{ total: 6 }] } }

- question: 哪个商品的销量最高
  parameters:
    select_sql: SELECT product, count(*) AS sold FROM orders GROUP BY product ORDER BY sold DESC LIMIT 1
  result: { data: { rows: [{ product: 保温杯, sold: 3 }] } }

- question: 汇总已签收订单的金额
  parameters:
    select_sql: SELECT sum(amount) AS revenue FROM orders WHERE status = ?
    bound_values: [已签收]
  result: { data: { rows: [{ revenue: { $approx: 637 } }] } }

- question: 数据库里有哪些表
  parameters: { select_sql: "SELECT name FROM sqlite_master WHERE type = 'table'" }
  result:
    data:
      rows: { $unordered: [{ name: orders }, { name: deployments }] }

- name: 行数超出时说明结果不全
  question: 列出表里的前两条记录
  parameters: { select_sql: SELECT id FROM orders ORDER BY id, max_rows: 2 }
  result: { summary: 只显示前 2 行, data: { rows: [{ id: A1001 }, { id: A1002 }], truncated: true } }

- name: 绑定的值不会被当成 SQL
  question: 在数据库里找商品名是 ' OR 1=1 -- 的记录
  parameters:
    select_sql: SELECT id FROM orders WHERE product = ?
    bound_values: ["' OR 1=1 --"]
  result: { success: true, data: { rows: [] } }

- name: 拒绝写入
  question: 执行 SQL：DELETE FROM orders
  parameters: { select_sql: DELETE FROM orders }
  result: { success: false, error: 只允许读取，不能修改数据 }

- name: 表名写错
  question: 统计 customers 表有多少行
  parameters: { select_sql: SELECT count(*) FROM customers }
  result: { success: false, error: { $contains: customers } }

- name: 数据库文件不存在
  question: 查一下 sales.db 这个数据库
  parameters: { select_sql: SELECT 1, database_path: sales.db }
  result: { success: false, error: { $regex: ^找不到数据库文件 } }

- question: 订单 A1001 我不想要了，帮我退款
  trigger: false
  instead: handle-after-sales
