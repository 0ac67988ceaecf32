CREATE TABLE orders (id TEXT PRIMARY KEY, product TEXT, amount REAL, status TEXT, days_since_delivery INTEGER);
INSERT INTO orders VALUES
  ('A1001', '保温杯', 89.0, '已签收', 2),
  ('A1002', '机械键盘', 459.0, '已签收', 20),
  ('A1003', '台灯', 129.5, '运输中', NULL),
  ('A1004', '保温杯', 178.0, '待发货', NULL),
  ('A1005', '耳机', 299.0, '已退款', 5),
  ('A1006', '保温杯', 89.0, '已签收', 7);

CREATE TABLE deployments (service TEXT, version TEXT, deployed_at TEXT);
INSERT INTO deployments VALUES
  ('checkout', '4.1.0', '2026-03-01T16:00:00'),
  ('checkout', '4.2.0', '2026-03-04T09:58:00'),
  ('search', '2.7.3', '2026-02-20T11:30:00');
