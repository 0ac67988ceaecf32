// Words that come up together, in English and Chinese. A topic runs on over its indented lines.

export const COMPUTING_TOPICS = `
git commit branch merge rebase cherry stash worktree pr github gitlab bitbucket squash push diff upstream fork blame
  提交 分支 合并 变基 推送 冲突 版本控制 代码库
test unit e2e assertion mock fixture flaky coverage jest vitest pytest junit playwright cypress selenium tdd regression
  qa suite 测试 单测 用例 断言 覆盖率 回归 冒烟
bug debug crash exception stacktrace traceback error fail broken reproduce troubleshoot diagnose hang wrong fix symptom
  调试 崩溃 异常 报错 堆栈 失败 排查 排障 复现 诊断 修复 故障 不通 不上
refactor smell duplication readability maintainability legacy cleanup simplify complexity coupling cohesion lint eslint
  spaghetti 重构 可读性 维护性 耦合 技术债 坏味道 遗留
architecture microservice monolith modular layer scalability distributed adr c4 topology subsystem decouple ddd
  架构 微服务 单体 分层 分布式 模块化 解耦 扩展性 拓扑
api rest endpoint graphql grpc openapi swagger http webhook sdk payload pagination curl rpc protobuf 接口 端点 调用 回调
ci cicd pipeline jenkins deploy release rollout rollback canary staging artifact devops gitops argocd
  流水线 持续集成 部署 上线 发版 灰度 回滚 制品
changelog release semver version bump shipped announcement 更新日志 版本号 发版 发布说明
dependency package npm pnpm yarn pip maven gradle cargo lockfile monorepo outdated install 依赖 软件包 安装 升级
docker container dockerfile kubernetes k8s pod helm kubectl ingress namespace kubelet compose registry
  容器 镜像 编排 集群 命名空间 工作负载
terraform ansible pulumi cloudformation bicep iac infrastructure provision drift 基础设施 资源编排
serverless lambda function faas invocation coldstart 云函数 函数计算 无服务器 冷启动
server vm instance ec2 cpu ssh reboot host linux ubuntu centos kernel compute 服务器 虚拟机 主机 实例 重启 开机 关机 机型
disk volume snapshot mount ssd iops partition filesystem nfs nas 磁盘 硬盘 云盘 快照 挂载 分区 文件系统 扩容
bucket s3 blob object upload download presigned lifecycle storage 存储桶 对象存储 上传 下载 归档 生命周期
network vpc subnet cidr nat gateway ip firewall vpn peering packet ping tcp udp bandwidth router port
  网络 子网 网段 网关 路由 防火墙 安全组 专线 丢包 带宽 端口 公网 内网
balancer listener nginx proxy upstream forwarding traffic 502 504 负载均衡 监听器 转发 反向代理 流量 健康检查
dns domain cname nameserver cdn edge origin certificate ssl tls https 域名 解析 证书 回源 加速 预热 备案
database sql mysql postgres postgresql sqlite oracle mariadb query index schema table join orm deadlock transaction
  数据库 慢查询 索引 表结构 事务 死锁 主从 读写分离 分库 建表
mongodb nosql dynamodb cassandra collection shard replica 集合 分片 副本集
redis memcached cache eviction ttl invalidation 缓存 命中率 过期 击穿 穿透
kafka rabbitmq queue broker consumer producer topic pubsub offset stream mq 消息队列 消费者 生产者 堆积 订阅
elasticsearch opensearch lucene kibana solr fulltext relevance reindex 全文检索 分词 搜索引擎
backup restore recovery failover disaster redundancy replication availability resilience reliability rto rpo
  备份 恢复 容灾 灾备 高可用 冗余 单点 可靠性 故障转移
monitor alert alarm metric prometheus grafana datadog observability telemetry threshold slo sli uptime tracing apm
  监控 告警 报警 指标 阈值 可观测 链路 巡检
log logging syslog splunk loki logstash retention 日志 采集 检索 投递
incident outage oncall postmortem pager severity downtime escalation runbook sre mitigation 事故 宕机 值班 应急 根因 故障
performance slow latency throughput bottleneck profiling benchmark optimize faster speed lag leak bundle lighthouse
  性能 延迟 吞吐 瓶颈 压测 调优 卡顿 太慢 变慢 泄漏 耗时
concurrency thread lock mutex race async parallel coroutine deadlock atomic 并发 线程 竞态 异步 并行 协程 死锁
security vulnerability exploit cve xss csrf injection owasp pentest malware attack threat harden hacker breach phishing
  ddos waf 安全 漏洞 注入 渗透 木马 病毒 攻击 威胁 加固 黑客 入侵 防护
login password authentication oauth sso jwt saml oidc mfa session token signin logout credential 登录 密码 认证 鉴权 令牌
permission role iam rbac acl policy privilege grant revoke authorization denied 403 权限 角色 授权 子账号 子用户 访问控制
encrypt decrypt secret key vault kms rotate cipher hash signature cryptography 加密 解密 密钥 轮换 签名 凭据
privacy gdpr pii hipaa consent anonymize redact compliance audit soc2 regulation 隐私 脱敏 合规 审计 等保 监管 敏感
frontend react vue angular svelte nextjs html css dom jsx tsx component hook tailwind browser javascript vite webpack
  前端 组件 网页 浏览器 样式
backend express django flask fastapi spring rails laravel middleware controller handler 后端 服务端 中间件 控制器
ios android swift swiftui kotlin flutter xcode mobile iphone apk tablet 安卓 苹果 移动端 小程序 手机 鸿蒙
shell bash zsh powershell terminal cli command script cron tmux dotfile 命令行 终端 脚本 命令 定时
layout grid flexbox responsive breakpoint viewport spacing alignment column hierarchy 布局 排版 响应式 间距 对齐 适配
accessibility a11y wcag aria keyboard contrast screenreader focus blind 无障碍 读屏 对比度 键盘
ui ux usability wireframe mockup prototype figma screen interaction button modal dialog form click tap hover navigation
  界面 交互 原型 线框 按钮 弹窗 表单 易用性 体验 导航
color palette font typography theme aesthetic style vibe mood visual look elegant minimalist polish beautiful
  颜色 配色 字体 主题 美观 风格 视觉 审美 好看 美化
animation motion transition easing keyframe gsap lottie scroll 动画 动效 过渡 特效
llm gpt claude gemini openai anthropic deepseek prompt chatbot hallucination token completion 大模型 提示词 幻觉
agent subagent mcp orchestrate delegate autonomous harness handoff 智能体 代理 编排 委派
rag embedding vector retrieval chunk rerank semantic 向量 检索 召回 知识库 语义 嵌入
training finetune pytorch tensorflow gpu cuda neural epoch checkpoint inference lora classifier overfit ml quantization
  训练 微调 神经网络 深度学习 机器学习 推理 显存 量化 过拟合
etl warehouse spark airflow dbt snowflake bigquery ingestion lakehouse parquet flink hive 数仓 数据仓库 数据湖 大数据
scrape crawl spider selector headless puppeteer captcha url webpage 爬虫 抓取 爬取 采集 网页
migrate migration upgrade port deprecated compatibility breaking modernize cutover 迁移 升级 兼容 废弃 割接
firmware embedded microcontroller arduino esp32 sensor iot circuit pcb fpga bluetooth robot
  固件 嵌入式 单片机 传感器 物联网 电路 蓝牙 硬件
blockchain crypto bitcoin ethereum solidity wallet nft defi web3 区块链 比特币 以太坊 钱包 智能合约 加密货币
jira linear ticket issue backlog epic sprint kanban scrum board assignee triage standup trello asana
  工单 待办 看板 迭代 敏捷 站会 排期
readme documentation docs tutorial guide manual quickstart docstring wiki reference howto 文档 教程 手册 指南 注释 说明书
diagram flowchart mermaid uml plantuml sequence draw sketch excalidraw drawio mindmap 流程图 架构图 时序图 示意图 脑图 画图
spreadsheet excel xlsx csv tsv cell row column formula pivot vlookup workbook 表格 单元格 公式 透视表 工作表
pdf docx word markdown epub ocr scanned convert pandoc latex 文档 转换 扫描件 格式 排版 导出
slide deck presentation powerpoint pptx keynote pitch speaker talk 幻灯片 演示 课件 演讲 路演 汇报
chart plot graph visualization histogram scatter heatmap axis matplotlib dashboard tableau 图表 可视化 柱状图 折线图 饼图 看板
image photo picture png jpg jpeg svg crop resize illustration poster thumbnail logo portrait retouch drawing art
  图片 照片 插画 海报 封面 抠图 修图 配图 头像 绘画
video mp4 ffmpeg youtube clip footage subtitle trim storyboard vlog bilibili livestream 视频 剪辑 字幕 分镜 直播 转码
audio mp3 wav speech voice transcribe transcript podcast tts whisper recording narration 音频 语音 录音 转写 播客 配音 朗读
file folder directory rename zip archive duplicate path drive dropbox 文件 文件夹 目录 重命名 压缩 解压 网盘`;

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

// Words that come up together, in English and Chinese. A topic runs on over its indented lines.

export const LIFE_TOPICS = `
learn course study curriculum lesson tutor teach student exam quiz flashcard homework university education school
  学习 课程 教学 学生 考试 测验 作业 大学 教育 复习 备考 教案 老师
math equation algebra calculus geometry theorem proof integral arithmetic calculate 数学 方程 代数 微积分 几何 定理 证明 计算
gene protein dna rna genome sequencing cell biology mutation enzyme bioinformatics 基因 蛋白 测序 细胞 生物 突变
molecule chemistry compound reaction chemical catalyst polymer crystal 分子 化学 化合物 催化 晶体 材料
physics quantum particle astronomy planet galaxy nasa orbit telescope mars satellite 物理 量子 粒子 天文 行星 太空 卫星
doctor patient symptom disease diagnosis treatment clinical hospital medical drug medication dose pain fever cancer
  医生 患者 症状 疾病 治疗 临床 医院 药物 用药 剂量 疼痛 发烧 体检 血压 血糖
fitness workout exercise gym muscle yoga cardio weight sleep wellness 健身 锻炼 运动 肌肉 瑜伽 跑步 减肥 体重 睡眠 失眠
food recipe cook meal diet nutrition calorie ingredient restaurant dinner lunch breakfast eat vegan bake dish wine
  食谱 菜谱 做饭 饮食 营养 热量 食材 餐厅 早餐 午餐 晚餐 美食 外卖
travel trip flight hotel itinerary vacation tourist destination visa airport booking sightseeing resort holiday
  旅行 旅游 航班 机票 酒店 行程 度假 景点 签证 机场 攻略 出差
map direction route distance nearby location address commute bus subway train taxi parking
  地图 路线 导航 距离 附近 位置 地址 通勤 公交 地铁 火车 打车 停车
weather forecast rain snow wind windy temperature humidity storm sunny climate umbrella 天气 下雨 下雪 气温 湿度 台风 气候
house apartment rent property estate bedroom landlord tenant furniture renovation 房子 买房 租房 房价 房东 家具 装修 楼盘
car vehicle driving fuel engine dealer tesla tire charging 汽车 车辆 驾驶 油耗 买车 充电 轮胎
music song album artist playlist lyrics chord guitar piano spotify melody 音乐 歌曲 专辑 歌手 歌单 歌词 钢琴
movie film tv episode actor netflix anime cinema watch 电影 电视剧 演员 动漫 影评 综艺
game gaming player puzzle chess rpg unity godot multiplayer quest 游戏 玩家 关卡 解谜 象棋 副本
sport football soccer basketball tennis nba league tournament athlete 体育 足球 篮球 网球 联赛 比赛 球队
novel story fiction character plot chapter screenplay poem book narrative 小说 故事 人物 情节 章节 剧本 诗歌 读书 世界观
fashion outfit clothing dress shoe makeup skincare beauty gift 穿搭 衣服 化妆 护肤 时尚 礼物
horoscope astrology zodiac tarot fortune 星座 运势 塔罗 八字 风水 算命 占卜
family parent child kid baby marriage spouse partner friend dating relationship 家庭 父母 孩子 婚姻 伴侣 朋友 恋爱 育儿 亲子
emotion anxiety stress anger fear sad depressed calm panic burnout therapy overwhelmed lonely
  情绪 焦虑 压力 愤怒 生气 恐惧 害怕 难过 抑郁 冷静 恐慌 崩溃 心态 内耗 烦躁 冲动
habit procrastinate discipline willpower focus distraction productivity routine motivation lazy
  习惯 拖延 自律 意志力 专注 分心 注意力 效率 坚持 行动 执行力 动力 懒惰
growth improve practice mastery skill talent potential confidence competence expertise
  成长 进步 练习 精通 能力 天赋 潜力 自信 积累 努力 擅长 瓶颈
meaning purpose value identity belief life lost calling 意义 价值观 身份 信念 人生 迷茫 初心 理想 命运
bias fallacy rational irrational intuition judgment psychology overconfidence herd cognitive
  偏见 偏差 谬误 理性 直觉 判断 心理 从众 跟风 认知 误判 盲点 盲目
cause root underlying mechanism principle essence logic systemic 原因 根因 根本 本质 机制 原理 逻辑 因果 底层 规律
persuade convince negotiate conflict argue disagree influence empathy communicate 说服 谈判 冲突 争吵 分歧 沟通 共情 吵架
ethics honest integrity trust fraud scam cheat moral fair reputation 道德 诚信 信任 欺诈 骗局 造假 公平 声誉 靠谱 人品
wealth rich money income earn profit loss lose 财富 赚钱 收入 回报 收益 亏损 损失 赔钱 暴富
explain understand beginner basics analogy concept definition introduction 解释 理解 入门 基础 类比 概念 定义 科普 不懂`;
