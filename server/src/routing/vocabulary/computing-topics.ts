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
