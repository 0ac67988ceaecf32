/** Six unrelated skills, each with a good description in both languages. */
export const SUBJECTS = [
  {
    name: 'convert-prices',
    en: 'Converts prices between currencies: $, € and ¥. Use when the user asks what an amount is worth abroad. Do not use for stock quotes.',
    zh: '按汇率换算美元、欧元和人民币的价格。当用户询问一笔钱折合多少外币时使用。不适用于股票行情。',
  },
  {
    name: 'track-parcel',
    en: 'Looks up a parcel by its waybill #. Use when the user asks "where is my package?". Do not use for refunds.',
    zh: '按运单号查询包裹的物流状态。当用户问“我的快递到哪了”时使用。不适用于退款。',
  },
  {
    name: 'resize-photo',
    en: 'Resizes JPEG and PNG photos to a given width. Use when the user wants a thumbnail or a smaller picture. Do not use for videos.',
    zh: '把 JPEG 或 PNG 照片缩放到指定宽度。当用户想要缩略图或压缩图片时使用。不适用于视频。',
  },
  {
    name: 'review-lease',
    en: 'Reviews a rental lease for risky clauses. Use when the user asks whether a tenancy contract is fair. Do not use for employment offers.',
    zh: '审查租房合同里有风险的条款。当用户询问租约是否公平时使用。不适用于劳动合同。',
  },
  {
    name: 'book-room',
    en: 'Books a meeting room in the office calendar. Use when the user asks to reserve a room for a time. Do not use for hotels.',
    zh: '在办公日历中预订会议室。当用户要求预约某个时段的会议室时使用。不适用于订酒店。',
  },
  {
    name: 'triage-outage',
    en: 'Triages a server outage from alerts and logs. Use when the user reports that a service is down. Do not use for capacity planning.',
    zh: '根据告警和日志排查服务器故障。当用户报告线上服务宕机时使用。不适用于容量规划。',
  },
];
