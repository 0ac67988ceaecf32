// Words that come up together, in English and Chinese. A topic runs on over its indented lines.

export const WORK_TOPICS = `
requirement spec specification prd scope acceptance criteria story feature 需求 规格 验收 用户故事 功能 范围
roadmap milestone timeline deadline schedule gantt plan sequence phase deliverable 路线图 里程碑 排期 计划 工期 截止 进度
prioritize priority rank urgent important tradeoff moscow triage backlog 优先级 排序 紧急 取舍 轻重 先做
decide decision choose choice option alternative versus tradeoff rationale pros cons dilemma adopt
  决策 决定 选择 选项 权衡 利弊 纠结 犹豫 要不要 该不该 选型 两难
goal objective okr kpi target outcome metric success 目标 关键结果 指标 考核 绩效
risk failure worst threat danger pitfall premortem mitigate downside trap contingency 风险 失败 最坏 隐患 陷阱 危险 预案 避坑
critique review feedback flaw weakness challenge skeptical adversarial objection gap scrutinize rebuttal
  评审 审查 批评 挑刺 质疑 反驳 缺陷 不足 反对
retrospective retro lesson reflect learned hindsight debrief postmortem 复盘 回顾 反思 教训 总结 经验
meeting agenda minutes attendee recap invite facilitator workshop zoom discussion call 会议 议程 纪要 参会 开会 讨论
calendar appointment schedule reminder reschedule availability slot tomorrow timezone 日历 日程 预约 提醒 空闲 明天
email inbox gmail outlook reply forward newsletter attachment recipient unread 邮件 邮箱 收件 回复 转发 附件 抄送
slack discord telegram whatsapp sms message chat channel dm notify 消息 群聊 短信 私信 通知 聊天 飞书 钉钉 企微
stakeholder executive leadership sponsor board briefing update communicate alignment ceo vp
  干系人 高管 领导 老板 汇报 周报 董事会 对齐
status progress blocked pending remaining overview snapshot ready stale outstanding 状态 进度 进展 阻塞 概况 现状
brainstorm idea ideate creative inspiration innovation diverge concept invent 头脑风暴 创意 灵感 创新 点子 想法 发散
hypothesis assumption experiment variant validate testable ab control significance bet prediction
  假设 实验 验证 对照 显著性 试点
interview survey questionnaire respondent participant insight quote qualitative nps 访谈 问卷 调研 受访 洞察 反馈
persona segment audience demographic customer archetype icp profile buyer 画像 人群 受众 客群 细分 目标用户
journey touchpoint onboarding experience pain friction funnel flow 旅程 触点 痛点 引导 体验
analytics tracking event instrumentation funnel conversion retention churn cohort dau engagement attribution
  埋点 漏斗 转化 留存 流失 日活 归因 活跃
competitor compete competitive rival differentiation positioning moat landscape benchmark swot advantage
  竞品 竞争 对手 差异化 定位 护城河 壁垒 优势 对标 格局
market tam sizing industry demand trend opportunity sector niche 市场 行业 赛道 规模 趋势 机会 风口 前景
startup founder mvp venture pivot canvas fundraising pitch monetize entrepreneur 创业 创始人 融资 商业模式 变现 转型 副业
strategy vision mission direction strategic longterm 战略 愿景 使命 方向 长期 长远
marketing campaign advertising ad promotion launch gtm influencer ctr ppc growth 营销 广告 投放 推广 获客 增长 引流 种草
seo keyword serp backlink ranking sitemap meta google organic visibility 搜索引擎 关键词 排名 收录 外链 曝光
copy copywriting headline tagline slogan tone voice brand messaging cta landing wording microcopy
  文案 标题 口号 语气 品牌 卖点 落地页 措辞
social twitter tweet linkedin instagram tiktok facebook reddit post follower viral hashtag
  社交 小红书 抖音 微博 公众号 朋友圈 粉丝 爆款 推文 自媒体
sales lead prospect crm deal outreach quota salesforce hubspot negotiation upsell 销售 线索 客户 商机 成交 谈判 佣金 拜访
support complaint helpdesk faq ticket zendesk satisfaction apology 客服 投诉 售后 工单 满意度
shop product cart checkout order sku catalog coupon discount store ecommerce shopify amazon buy purchase merchant
  商品 购物 订单 优惠券 折扣 店铺 电商 淘宝 京东 下单 促销
shipping delivery parcel warehouse inventory stock supplier procurement logistics freight carrier customs
  物流 快递 仓库 库存 供应商 采购 发货 运费 供应链
payment stripe paypal refund invoice subscription charge receipt card billing 支付 退款 发票 订阅 扣款 收款
cost bill budget spend expense saving cheap expensive price pricing finops waste idle afford
  成本 账单 预算 费用 花费 省钱 便宜 太贵 价格 定价 闲置 降本 多少钱 余额
accounting ledger bookkeeping tax payroll reconcile depreciation reimbursement vat 会计 记账 税务 报税 对账 报销 折旧 凭证
revenue profit earnings margin cashflow ebitda valuation dcf dividend income financial
  营收 利润 财报 毛利 现金流 估值 分红 市盈率 负债 财务 内在价值
stock invest portfolio share equity etf fund bond trading ticker nasdaq bullish bearish hedge broker
  股票 投资 持仓 仓位 基金 债券 股价 买入 卖出 加仓 止损 抄底 大盘 牛市 熊市 理财 杠杆 炒股
economy inflation gdp interest recession currency monetary macro tariff forex 经济 通胀 利率 衰退 汇率 宏观 货币 关税
loan mortgage debt credit bank insurance pension retirement savings 贷款 房贷 债务 信用 银行 保险 养老 退休 存款 借钱
legal law lawyer contract clause liability lawsuit court nda attorney statute dispute
  法律 律师 合同 条款 违约 诉讼 法院 仲裁 纠纷 赔偿 法规
patent trademark copyright license infringement intellectual 专利 商标 版权 许可 侵权 知识产权 著作权
job resume cv career hire recruit candidate interview salary offer promotion employer
  求职 简历 职业 招聘 候选人 面试 薪资 跳槽 晋升 辞职 转行 职场 月薪
team manager employee culture morale incentive motivation delegate leadership reward coaching
  团队 员工 下属 文化 士气 激励 奖金 制度 管理层 考核 提成 积极性
research investigate source evidence fact verify credible authority claim lookup 调研 研究 来源 证据 核实 查证 权威 可信 事实
paper journal manuscript citation literature arxiv pubmed thesis abstract doi bibliography peer scholar grant
  论文 期刊 投稿 引用 文献 综述 摘要 审稿 学术 课题 开题 基金申请
statistics regression correlation variance anova probability bayesian sample distribution outlier forecast pandas
  统计 回归 相关性 方差 概率 贝叶斯 样本 分布 异常值 预测
write article blog essay draft outline proofread grammar rewrite paragraph prose editor
  写作 文章 博客 草稿 大纲 校对 润色 改写 段落 稿子
summary summarize tldr digest condense recap takeaway gist brief 总结 摘要 概括 提炼 要点 归纳 精简
translate translation language localization spanish french german japanese chinese english korean bilingual
  翻译 译文 本地化 英文 中文 日语 韩语 双语 多语言
note obsidian notion knowledge vault journal bookmark highlight zettelkasten memo 笔记 知识库 日记 收藏 备忘 摘录
news headline breaking journalist press newspaper rss politics election 新闻 头条 资讯 热点 时事 记者 舆情 热搜`;
