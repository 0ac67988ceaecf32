// Words that can stand for one another in a request, in English and Chinese. A comma or a line ends an entry.

const ACTIONS = `
create make build generate produce 创建 新建 生成 制作 构建 搭建 建立, write draft compose 撰写 编写 起草 写作 草稿
delete remove destroy erase terminate purge 删除 移除 销毁 清除 释放, clean cleanup tidy prune 清理 清洗
update modify change edit revise adjust tweak 更新 修改 编辑 调整 变更 改动, add insert append 添加 新增 增加 插入
find search locate lookup discover 查找 搜索 检索 寻找 搜寻, query 查询, list show display view 列出 查看 显示 展示 列表
fetch retrieve obtain 获取 拉取, read 读取 阅读, save store persist 保存 存储, open 打开, send 发送, receive 接收
check verify validate confirm 检查 验证 校验 核对 核查 确认 检验, review critique audit inspect 审查 评审 审核 审阅 审计 巡检
assess evaluate judge appraise 评估 评价 评测 判断, score grade rate 评分 打分, analyze analyse analysis examine 分析 剖析 解读
fix repair resolve remediate 修复 解决 修正, debug troubleshoot diagnose diagnosis diagnostic 调试 排查 诊断 排障 定位
improve optimize optimise enhance tune 优化 改进 提升 改善 调优, rewrite rephrase polish reword proofread 改写 润色 重写 校对
summarize summarise summary recap digest synopsis 总结 摘要 概括 汇总 归纳 提炼, explain explanation explainer 解释 讲解 科普
convert conversion transform 转换 转成 转为 转化, translate translation localize localization i18n 翻译 本地化 国际化
extract parse 提取 抽取 解析, scrape crawl crawler 抓取 爬取 爬虫 采集, merge combine consolidate 合并 整合 拼接
split divide slice decompose 拆分 分割 拆解 分解 切分, compare comparison versus vs diff 对比 比较 差异 区别
choose select pick selection 选择 挑选 选型, decide decision 决策 决定 抉择, recommend suggest advice advise 推荐 建议
plan planning 计划 规划, design 设计, organize organise arrange 整理 梳理, sort 排序, rank ranking 排名 榜单 排行
prioritize priority 优先级, filter 过滤 筛选, classify categorize category 分类 归类, calculate compute 计算, count 计数
install setup 安装, configure configuration config settings 配置 设置, initialize init bootstrap scaffold 初始化 脚手架
deploy deployment rollout 部署 上线, publish release ship launch 发布 发表 发版, upgrade 升级, downgrade 降级 降配
rollback revert undo 回滚 撤销 回退, migrate migration 迁移, backup 备份, restore recover recovery 恢复 还原, sync synchronize 同步
upload 上传, download 下载, import 导入, export 导出, copy clone duplicate 复制 克隆 拷贝, move 移动, rename 重命名 改名
start begin 启动 开始, stop halt pause shutdown 停止 暂停 关机, restart reboot 重启, run execute 运行 执行, cancel 取消
enable activate 开启 启用 开通, disable deactivate 关闭 禁用, connect connection connectivity 连接 连通, attach bind mount 绑定 挂载
monitor monitoring observability 监控 监测 观测, track tracking trace 追踪 跟踪, detect detection identify 检测 识别, scan 扫描
manage management administer 管理, automate automation 自动化, integrate integration 集成 接入 对接, maintain maintenance 维护 运维
scale resize autoscale 扩容 缩容 伸缩, compress shrink zip 压缩, encrypt encryption 加密, decrypt 解密, replace swap 替换
research investigate explore study 调研 研究 调查 探索, learn learning 学习, teach tutor lesson 教学 辅导, brainstorm ideate 头脑风暴
predict forecast prediction 预测 预报, estimate 估算 预估, measure measurement 测量 衡量 度量, simulate simulation 模拟 仿真
draw paint sketch illustrate 绘制 画图 绘画 插画, render 渲染, preview 预览, print 打印, share 分享 共享, submit 提交, fill 填写
approve approval 审批 批准, notify notification remind reminder 通知 提醒, reply respond answer 回复 回答 答案, refactor restructure 重构
develop development implement 开发 实现, buy purchase 购买 采购, sell sales 销售, book booking reserve reservation 预订 预约`;

const COMPUTING = `
code coding programming 代码 编程 源码, repository repo codebase 仓库 代码库, branch 分支, commit 提交, conflict 冲突, version 版本
bug defect 缺陷, error exception 错误 报错 异常, fail failure broken crash 失败 故障 崩溃, incident outage downtime 事故 宕机
problem issue trouble 问题, test testing qa 测试, coverage 覆盖率, function 函数, module 模块, component widget 组件, script 脚本
dependency 依赖, package library 软件包, framework 框架, plugin extension addon 插件 扩展, api endpoint 接口, tool utility 工具
architecture architect 架构, frontend 前端, backend 后端, app application 应用, mobile phone 手机 移动端, desktop 桌面, browser 浏览器
cli terminal shell 命令行 终端, command 命令, parameter argument 参数, variable 变量, environment env 环境, compile compiler 编译
performance perf 性能, slow latency lag sluggish 延迟 卡顿 缓慢, fast speed accelerate 加速 速度, timeout 超时, bottleneck 瓶颈
concurrency concurrent parallel 并发 并行, cache caching 缓存, memory ram 内存, leak 泄漏 泄露, capacity quota 容量 配额
database db 数据库, postgres postgresql pg, mongo mongodb, kubernetes k8s, javascript js, typescript ts, python py
index 索引, field column 字段, transaction 事务, replica replication 副本, shard partition 分片 分区, queue 队列, message 消息
cloud 云端 云上, server machine host vm 服务器 主机 机器 虚拟机, instance 实例, cluster 集群, node 节点, container docker 容器
disk volume 磁盘 硬盘, snapshot 快照, storage 存储, bucket 存储桶, object 对象, archive 归档, resource 资源, region 地域 区域
network networking 网络, subnet 子网, route routing 路由, gateway 网关, proxy 代理, firewall 防火墙, port 端口, domain dns 域名
bandwidth 带宽, traffic 流量, load 负载, balancer 均衡, availability uptime 可用性, reliability resilience 可靠性 稳定性 容灾
certificate cert ssl tls 证书, key 密钥, secret credential 凭证 凭据, password 密码, token 令牌, account 账号 账户 帐号, role 角色
login signin authentication auth authenticate 登录 认证 鉴权, permission authorization privilege grant 权限 授权, access 访问
security secure 安全, vulnerability exploit cve 漏洞, attack threat 攻击 威胁, privacy 隐私, sensitive 敏感, compliance regulatory 合规
log logging 日志, alert alarm 告警 报警 预警, metric kpi indicator 指标, dashboard 仪表盘 看板 大盘, health 健康, status state 状态
pipeline ci cicd 流水线, workflow process procedure 工作流 流程, task job todo 任务 待办 作业, cron scheduled 定时, event 事件
batch bulk 批量, realtime 实时, local 本地, remote 远程, system 系统, platform 平台, service 服务, rule 规则, policy 策略 政策
model llm 模型, agent 智能体, prompt 提示词, skill 技能, training finetune 训练 微调, inference 推理, vector embedding 向量, context 上下文
algorithm 算法, data dataset 数据, statistics statistical stats 统计, bot chatbot 机器人, device hardware 设备 硬件, sandbox 沙箱`;

const DOCUMENTS = `
document doc documentation 文档, file 文件, folder directory 文件夹 目录, text 文本 文字, format 格式, template boilerplate 模板 模版
spreadsheet excel xlsx sheet workbook 表格, table 表格, slide slideshow deck presentation powerpoint ppt pptx 幻灯片 演示 课件
markdown md, docx word, report 报告 报表 汇报, article post blog essay 文章 博客 推文, title headline heading 标题, outline 大纲 提纲
content 内容, copywriting copy 文案, note 笔记, paper thesis academic scholarly 论文 学术, literature 文献, citation cite reference 引用
guide tutorial walkthrough handbook manual 教程 指南 手册, example sample 示例 样例, checklist 清单, changelog 更新日志, form 表单
spec specification requirement prd 需求 规格, standard convention guideline 规范 标准, proposal 提案 方案, knowledge wiki 知识
chart graph plot visualization visualize 图表 可视化, diagram flowchart 流程图 示意图 架构图, mindmap 思维导图 脑图, map 地图
image picture photo 图片 图像 照片 配图, screenshot 截图 截屏, poster banner 海报, cover thumbnail 封面, icon logo 图标, watermark 水印
video clip footage 视频, audio sound recording 音频 录音, voice speech 语音 配音, transcribe transcript transcription 转录 转写
subtitle caption 字幕, music song playlist 音乐 歌曲, podcast 播客, movie film 电影, animation motion animate 动画 动效, game 游戏
story novel fiction 故事 小说, character 人物, chapter 章节, comic 漫画, poem poetry 诗歌, grammar spelling typo 语法 错别字, tone 语气
website site web 网站 官网 站点, page webpage screen 页面 网页, homepage 首页 主页, link url 链接 网址, navigation menu 导航 菜单
ui interface 界面, ux usability 体验 易用性, interaction 交互, layout 布局 排版, style css styling 样式 风格, theme 主题
color colour palette 颜色 配色, font typography typeface 字体, button 按钮, prototype mockup wireframe 原型, accessibility a11y 无障碍
visual aesthetic 视觉, responsive 响应式, structure 结构, keyword 关键词, tag label 标签, source 来源, evidence proof 证据, fact 事实`;

const WORK_AND_LIFE = `
email mail inbox 邮件 邮箱, calendar schedule 日历 日程, meeting standup 会议 开会, minutes 纪要, agenda 议程, chat conversation 聊天 对话
team squad 团队, colleague coworker 同事, employee staff 员工, manager boss leadership executive exec 领导 老板 高管, contact 联系人
customer client 客户 顾客, company business enterprise firm 公司 企业 生意 商业, startup founder 创业, industry sector 行业, vendor supplier 供应商
product 产品 商品, feature functionality 功能, project 项目, roadmap 路线图, milestone 里程碑, progress 进度 进展, ticket 工单
goal objective target 目标, outcome result 结果 成果, strategy strategic 战略 策略, risk 风险, quality 质量, efficiency productivity 效率
retrospective retro postmortem 复盘 回顾, feedback comment 反馈 评论, survey questionnaire poll 问卷, interview 访谈 面试, persona 画像
hypothesis assumption 假设, experiment trial 实验 试验, cause reason 原因 根因, impact effect 影响 效果, opportunity 机会, trend 趋势
idea 想法 创意 思路 点子, innovation 创新, method methodology approach 方法, option alternative 选项 备选, principle 原则, bias 偏见 偏差
market 市场, marketing promotion campaign 营销 推广, advertising ad 广告 投放, brand 品牌, audience 受众, channel 渠道, growth 增长
competitor competitive competition rival 竞品 竞争 对手, retention churn 留存 流失, attribution 归因, funnel 漏斗, lead prospect 线索
cost expense spend spending 成本 费用 开销 花费, bill billing 账单 计费, budget 预算, price pricing 价格 定价 报价, invoice receipt 发票
pay payment checkout 支付 付款 结算, refund 退款, order 订单, cart basket 购物车, shop shopping ecommerce 购物 电商, inventory 库存
discount coupon deal 折扣 优惠, subscription renew 订阅 续费, shipping delivery parcel shipment logistics 物流 快递 配送 包裹 发货
finance financial 财务 金融, accounting bookkeeping 会计 记账, tax 税务, revenue income earnings 收入 营收, profit margin 利润 盈利 赚钱
invest investment investor 投资 理财, stock equity 股票 股价, fund etf 基金, trade trading 交易, valuation 估值, loss 亏损 损失
crypto cryptocurrency bitcoin 加密货币, currency forex 汇率 货币, loan mortgage debt 贷款 负债, bank 银行, insurance 保险, asset 资产
law legal lawyer 法律 律师 法务, contract agreement 合同 协议, clause 条款, lawsuit litigation 诉讼 起诉, patent 专利, copyright license 版权
resume cv 简历, hire hiring recruit 招聘, career 职业 求职, salary wage compensation 工资 薪资 薪酬, incentive reward bonus 激励 奖励
course class 课程, exam quiz 考试 测验, student 学生, teacher 老师 教师, math mathematics 数学, science scientific 科学, history 历史
english 英语 英文, chinese 中文 汉语, language 语言, news 新闻 资讯, social 社交, wechat 微信 公众号, xiaohongshu 小红书, douyin tiktok 抖音
feishu lark 飞书, dingtalk 钉钉, aliyun alibaba 阿里, tencent 腾讯, twitter tweet 推特, weather 天气, temperature 温度 气温
travel trip vacation itinerary tour 旅行 旅游 行程 出差, flight airline 航班 机票, hotel accommodation 酒店 住宿, train 火车 高铁
car vehicle 汽车 车辆, house home apartment property 房子 房产, food meal recipe cooking 食谱 菜谱 饮食, restaurant dining 餐厅
medical medicine clinical doctor 医疗 医学 临床 医生, drug medication 药物, disease symptom illness 疾病 症状, fitness workout 健身 锻炼
emotion mood feeling 情绪 心情, anxiety stress worry 焦虑 压力 担心, psychology mental 心理, habit routine 习惯, attention focus 注意力 专注
think thinking 思考 思维, relationship 关系, communication 沟通, negotiate negotiation 谈判, child kid 孩子 儿童, time 时间, date 日期
daily 每日 每天 日报, weekly 每周 周报, monthly 每月 月度 月报, quarter quarterly 季度, annual yearly 年度, address location 地址 位置`;

const GENERAL = `
input 输入, output 输出, record 记录, path 路径, step 步骤, phase stage 阶段, scope 范围, boundary 边界, pattern mode 模式, logic 逻辑
scenario 场景, definition define 定义, description describe 描述, concept 概念, terminology jargon 术语, detail 细节 详情, overview 概述
conclusion verdict 结论, opinion viewpoint perspective 观点 看法 意见 视角, insight 洞察, discuss discussion debate 讨论 辩论
acceptance 验收, handoff handover 交接, collaborate collaboration 协作, iterate iteration sprint 迭代, orchestrate 编排, clarify 澄清
missing gap omission 缺失 缺少 遗漏 缺口, duplicate dedupe redundant 重复 去重, consistency consistent 一致, compatibility 兼容
limit restriction constraint 限制 约束 上限, throttle 限流, block blocked blocker 阻塞, reject deny 拒绝, isolate isolation 隔离
reduce decrease lower 减少 降低, increase raise boost 提高, switch 切换, reset 重置, retry 重试, allocate assign 分配, collect gather 收集
match 匹配, mapping 映射, register signup 注册, request 请求, response 响应, session 会话, async asynchronous 异步, encoding 编码
static 静态, dynamic 动态, custom customize 自定义 定制, default 默认, production 生产, private 私有, public 公开 公网, free 免费
regression 回归, unit 单元, injection inject 注入, protect protection 保护 防护, expire expiry expiration 过期 到期, idle unused 闲置
usage utilization consumption 用量 消耗, size 大小, frequency 频率, average mean 平均, ratio proportion percentage 比例 占比
probability odds 概率, distribution 分布, correlation 相关性, causal 因果, matrix 矩阵, formula equation 公式 方程, benchmark 基准
expert professional 专家 专业, beginner newcomer novice 新手 入门, official 官方, community 社区, organization 组织, member 成员
value worth 价值 值得, advantage strength 优势, weakness 劣势 弱点, tradeoff 权衡 取舍, mistake pitfall 陷阱 误区 犯错, waste 浪费
latest recent 最新 最近 近期, future 未来, today 今天, cycle period 周期, remember memorize 记忆 记住, experience 经验 经历
cognition cognitive 认知, intuition instinct 直觉 本能, confused puzzled 困惑 迷茫, hesitate undecided 犹豫 纠结, afraid fear 害怕 恐惧
effort diligent 努力 勤奋, procrastinate 拖延, discipline willpower 自律, persuade convince 说服, trust 信任, culture 文化
paragraph 段落, sentence 句子, card 卡片, material 材料 资料 素材, media 媒体, author writer 作者, reader 读者, entity 实体, window 窗口`;

const OPERATIONS = `
unbind detach unmount 解绑 卸载, uninstall 卸载, refresh reload flush 刷新, forward redirect 转发 重定向, revoke 撤回 吊销 收回
rotate rotation 轮换 轮转, lock 锁定 加锁, unlock 解锁, deadlock 死锁, thread 线程, queue backlog 堆积 积压, consumer 消费者
producer 生产者, listener 监听, allowlist whitelist 白名单, blocklist blacklist 黑名单, threshold 阈值, throughput qps tps 吞吐
peak spike surge 峰值 高峰 飙升 突增, anomaly outlier abnormal 异常, inspection patrol 巡检, baseline 基线, drill rehearsal 演练
elastic elasticity 弹性, tenant 租户, middleware 中间件, microservice 微服务, distributed 分布式, protocol 协议, callback webhook 回调
signature sign 签名 签署, hash 哈希, kernel 内核, virtual 虚拟, edge 边缘, topology 拓扑, warehouse 数仓, lifecycle 生命周期
intrusion breach hacked 入侵, malware virus trojan 病毒 木马, penetration pentest 渗透, harden 加固, redact anonymize mask 脱敏
patch hotfix 补丁, canary 灰度, reproduce repro 复现 重现, assertion 断言, syntax 语法, regex 正则, pagination 分页, crop trim 裁剪
recall 召回, semantic 语义, multimodal 多模态, annotate annotation 标注 批注 注释, hallucination 幻觉, ontology taxonomy 本体
balance 余额, voucher 代金券, recharge topup 充值, overdue arrears 欠费 逾期, cheap affordable inexpensive 便宜 省钱 划算`;

const JUDGEMENT = `
judgment judgement 判断, rational 理性, assume suppose 假定, doubt skeptical 怀疑 质疑, object rebut refute 反驳 反对, argument 论证 论点
essence fundamental 本质 根本 底层, mechanism 机制 机理, dimension 维度, level tier layer 层次 层级, loop 循环 闭环, factor 因素 要素
inversion invert reverse 逆向 反向, compound compounding 复利, leverage 杠杆, moat barrier 护城河 壁垒, scarce scarcity 稀缺
ability capability competence 能力 本事, talent 人才 天赋, potential 潜力, motive motivation 动机 动力, behavior behaviour 行为
accumulate 积累 累积 沉淀, persist persevere 坚持, quit abandon 放弃 退出, succeed success 成功, reflect reflection 反思 反省
understand comprehend grasp 理解 明白 看懂 搞懂, familiar 熟悉 擅长, unfamiliar 陌生 不懂 不熟, uncertain uncertainty 不确定
difficult hard 困难 困境 难题, complex complicated 复杂, simple simplify 简单 简化, important critical 重要 关键, urgent 紧急 着急
angry anger 生气 愤怒, calm 冷静 平静 淡定, impulse impulsive 冲动, panic 恐慌 慌张, greed greedy 贪婪, patience patient 耐心
tired exhausted 疲惫 疲劳, optimistic 乐观, pessimistic 悲观, confidence confident 自信 信心, honest integrity 诚信 诚实
avoid prevent 避免 防止 预防 规避, herd conform 从众 跟风, speculate speculation gamble 投机 赌博, bubble 泡沫, crisis 危机
gain return payoff 回报 收益 好处, drop fall decline plunge 下跌 下降 下滑 暴跌, rise climb soar 上涨 上升 暴涨, dividend 分红 股息
portfolio holdings 持仓 仓位, acquire acquisition merger 收购 并购, funding fundraising 融资, monetize 变现, cashflow 现金流
positioning 定位, differentiate 差异化, segment 细分, outreach 触达, visibility exposure 曝光 可见, reputation 口碑 声誉
authority authoritative 权威, credible trustworthy reliable 可信 可靠 靠谱, blueprint 蓝图, intent intention 意图, topic 话题 选题
journal 期刊, manuscript 稿件, abstract 摘要, gene 基因, protein 蛋白, molecule 分子, nutrition diet 营养, sleep 睡眠`;

/** Taiwan and Hong Kong have words of their own, which are written here in simplified characters. */
const REGIONAL = `
software 软件 软体, 硬件 硬体, 程序 程式, 代码 程式码, 数据库 资料库, 服务器 伺服器, 网络 网路, 文件 档案, 文件夹 资料夹, 内存 记忆体
视频 影片, 项目 专案, 信息 资讯, 消息 讯息, 搜索 搜寻, 设置 设定, 默认 预设, 登录 登入, 幻灯片 简报 投影片, 表格 试算表, 营销 行销`;

export const SYNONYMS = [ACTIONS, COMPUTING, DOCUMENTS, WORK_AND_LIFE, GENERAL, OPERATIONS, JUDGEMENT, REGIONAL].join(
  '\n',
);
