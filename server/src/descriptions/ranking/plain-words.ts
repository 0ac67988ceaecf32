// Words that fit any task, and so make no two skills rivals: grammar, generic words and praise.

export const PLAIN_ENGLISH = `
  a an the this that these those there here it its itself i me my mine we us our ours you your yours yourself he
  him his she her they them their themselves who whom whose what which where when whenever wherever whatever
  whichever whoever however why how and or but nor so yet if then than else because since although though while
  whether unless until as of in on at to for from by with without within into onto out off over under up down
  about above below across along among around before after behind beyond between during through throughout toward
  towards upon via per against like near past am is are was were be been being do does did done have has had
  having will would shall should can cannot could may might must ought not no none never always ever often
  sometimes again also too very just only even still already now once twice soon ago all any each every both
  either neither some many much more most few less least several such other another same own enough quite rather
  almost one two three ten first second last next anything everything something nothing everyone someone anybody
  everybody somebody nobody anywhere everywhere somewhere anytime somehow etc e g ie eg s t d m ll re ve don doesn
  didn isn aren wasn won couldn shouldn wouldn haven hasn let please yes ok okay oh hey well away back together
  instead otherwise therefore thus maybe perhaps plus non self multi alongside ahead despite except beside inside
  outside onward hence indeed four five six seven eight nine twenty thirty forty fifty hundred dozen half claude
  ai llm codex minus whereas whereby regardless accordingly afterwards meanwhile somewhat virtually truly pls
  anyway whilst amid unto anymore
  skill agent assistant helper tool toolkit toolbox toolset utility util suite kit module component plugin
  extension package bundle feature function functionality capability ability service system platform engine hub
  center centre manager handler processor wrapper interface layer core base main model bot prompt user person
  people human individual party

  thing stuff item object entity element part piece bit bunch lot set range variety array kind sort type category
  form way means method mode manner matter topic subject area field domain aspect side level point case instance
  situation scenario circumstance occasion context condition state moment day today tomorrow everyday period stage
  phase step end start beginning place world life nature fact reason purpose goal aim objective intent intention
  sense idea thought view

  task job work activity action operation process procedure routine workflow flow effort duty affair request
  question query inquiry answer response need requirement demand preference wish problem issue trouble difficulty
  concern information info data content material resource asset input output result outcome detail option choice
  setting parameter value source target conversation message advice guidance tip suggestion recommendation
  assistance insight knowledge analysis overview solution decision logic management maintenance administration
  improvement interaction usage

  use help assist aid support handle deal manage perform execute run operate provide offer give gave given take
  took taken get got gotten make made create generate produce return go went gone come came put keep kept hold
  bring brought turn look see saw seen show shown tell told say said ask want know knew known think feel felt seem
  appear try begin continue finish stop happen occur arise involve include contain cover relate regard apply
  invoke call trigger activate load enable allow require depend serve act implement carry conduct address tackle
  solve resolve figure understand understood consider decide determine identify choose chosen select prepare
  organize organise arrange coordinate maintain improve enhance optimize optimise adjust adapt change modify
  update analyze analyse examine evaluate assess explore gather collect obtain receive accept deliver present
  respond suggest recommend advise guide proceed follow move become became stay remain leave left mean meant
  intend expect mention talk discuss describe define specify express indicate benefit combine integrate interact
  engage encounter face meet met reach achieve accomplish complete ensure lead learn grow wait hope believe care
  live tend arrive pass fit suit miss lose throw

  general generic common various different diverse multiple numerous certain specific particular relevant
  appropriate suitable proper necessary useful helpful possible available applicable additional extra further
  related associated corresponding respective usual typical normal standard basic simple complex complicated
  trivial hard difficult tricky unclear unsure uncertain stuck wrong bad big small large little long short high
  low wide broad deep full whole entire overall total misc miscellaneous assorted ready real actual current
  ongoing future new sure able due likely important key major minor right personal custom automatic daily online
  technical digital internal external open close early late rule relationship oversee supervise administer utilize
  utilise employ undertake attend exist existing conclusion assessment evaluation generator implementation
  interest sign signal hint cue chance regular strong primary anyone beginner harder easier bigger longer closer
  deeper higher lower earlier later operator provider creator builder maker fill raw unknown obvious apparent
  evident ordinary frequent occasional constant sufficient adequate reasonable significant substantial
  considerable extensive countless similar equal single separate initial final subsequent following preceding
  recent central secondary direct indirect immediate eventual desired intended requested provided supplied
  selected sake behalf extent degree plenty series sequence collection member attribute characteristic structure
  pattern mechanism technique tactic utilization availability possibility alternative criteria criterion basis
  cause effect consequence implication significance importance relevance difference connection relation
  association combination contribution participation involvement perception belief feeling emotion mood desire
  urge curiosity doubt confusion uncertainty frustration frustrated confused lost struggle obstacle barrier hurdle
  bottleneck chore errand boring tedious mundane repetitive dull heavy lifting emerge persist seek pursue acquire
  attain gain retain preserve establish introduce propose furnish yield derive constitute comprise consist
  represent demonstrate illustrate reveal imply suppose notice observe remember forget hear listen permit prevent
  affect influence vary differ shift alter extend expand increase decrease raise limit restrict accommodate cater
  satisfy fulfill fulfil manipulate govern cope grapple weigh settle ponder contemplate delve dive dig kick stand
  sit fall rise mix keyword reasoning admit anticipate background argument brainstorm session discover display
  definition replace waste spend grab emit consume ingest interpret react inform communicate convey clarify
  elaborate refine revise tweak rework amend access launch initiate finalize conclude wrap tie join repeat switch
  control regulate possess lack fail failure bother hurt harm valuable worthwhile worth warrant merit inception
  culminate commence outset prior former latter subsequently ambiguous ambiguity vague sensitive serious urgent
  unusual unexpected unfamiliar familiar sundry manifold myriad assortment multitude abstract expose accumulate
  accrue compete juggle distill distil encapsulate encompass span entail pertain revolve customize customise
  customization customisation personalize personalise equivalent counterpart respectively aforementioned necessity
  occurrence happening undertaking venture dealing paperwork particulars finding takeaway observation inspiration
  instinct judgment judgement intuition thinker problematic proceeding straight break deem suffice rely reliance
  foresee handling tasked arrangement preparation coordination provision presence absence middle rest bottom front
  scene sight
  powerful power advanced amazing awesome great best better good excellent outstanding exceptional incredible
  fantastic wonderful brilliant superb stunning beautiful gorgeous elegant sleek slick delightful delight magic
  magical ultimate perfect flawless premium elite top leading premier superior unmatched unparalleled unrivaled
  unrivalled unbeatable revolutionary revolutionize groundbreaking innovative cutting edge gen generation smart
  intelligent clever robust flexible versatile capable mighty seamless effortless frictionless intuitive easy ease
  handy convenient lightweight fast quick rapid speedy speed instant lightning blazing efficient effective super
  supercharge turbo turbocharge boost skyrocket unleash fun exciting enjoy love favorite favourite essential
  indispensable remarkable extraordinary impressive epic grade pro trusted wow dream shine sparkle joy hassle
  headache busywork breeze changer winning win competition million thousand finally deserve imagine forever rich
  destiny wonder marvel miracle hero superpower powerhouse unstoppable limitless endless infinite unforgettable
  sophisticated sophistication flair trusty stellar phenomenal spectacular fabulous gem crush faster smarter
  quicker craft battle gold golden royal supreme fierce killer slay rock rocket blast blaze soar dazzle dazzling
  breathtaking irresistible captivating compelling engaging vibrant fresh charm enchanting thrilling thrill
  blissful bliss paradise heaven lifesaver godsend gamechanger bulletproof foolproof painless snappy zippy nifty
  cool fancy luxurious deluxe exclusive iconic famous acclaimed celebrated beloved adore thank goodbye sweet
  sweeter brighter richer simpler safer cheaper stronger dominate conquer triumph victory glory niche sail glide
  cruise skyrocketing mindblowing unreal insane crazy ridiculously wildly secret sauce magician wand symphony
  masterpiece treasure jewel superstar fingertip autopilot steroid peerless flawlessly turnkey buttery silky
  smoothest finest happiest envy amaze astonish astound inspiring uplifting adventure pleasure nightmare drudgery
  worthy proud pride excite awe greatness heights fortune`;

export const PLAIN_CHINESE = `
  的 地 得 了 着 过 是 在 有 和 与 及 或 并 而 但 且 也 都 就 才 又 再 还 很 更 最 太 挺
  不 没 无 非 别 把 被 让 给 对 向 从 到 为 以 于 按 由 将 会 能 可 要 想 该 应 需 这 那
  此 本 其 之 所 者 等 各 每 某 些 个 种 类 位 次 项 套 份 件 我 你 您 他 她 它 咱 们 谁
  啥 哪 吗 呢 吧 啊 呀 哦 嘛 啦 哈 上 下 中 里 内 外 前 后 时 当 若 如 则 即 已 先 只 仅
  请 来 去 一 两 几 多 少 大 小 好 用 做 搞 弄 干 办 帮 说 看 问 事 人 点 起 出

  一个 一些 一下 一种 一款 一套 一位 一名 一点 一切 一样 一起 一直 一定 一般 这个 那个 这些 那些
  这里 那里 那边 这边 这样 那样 这种 什么 怎么 怎样 如何 为什么 怎么办 哪些 我们 你们 他们 大家 自己
  别人 其他 其它 其中 所有 任何 任意 全部 各种 各类 各个 每个 每次 多种 多个 很多 许多 有些 某些
  等等 以及 或者 并且 而且 但是 不过 然后 接着 首先 其次 最后 最终 同时 因为 所以 因此 从而 如果
  只要 只有 无论 不管 不论 即使 虽然 为了 以便 通过 根据 基于 按照 依据 针对 对于 关于 围绕 随着
  作为 可以 能够 可能 应该 应当 必须 已经 正在 就是 还是 不是 没有 不会 不能 不要 不用 非常 十分
  特别 比较 更加 越来越 尽量 尽可能 之前 之后 以前 以后 之间 之类 时候 的话 现在 目前 当前 平时 随时
  总是 始终 永远 从此 反正 其实 基本 大概 主要 直接 真正 而已 此处 以下 以上 下面 上面 里面 起来
  出来 过来 下来 不再 甚至 不仅 一次 一条 一步 一点点 有点 有时 有人 有的 别的 另外 此外 还有 还要
  也许 或许 似乎 好像 看起来 是否 能否 与否 不必 不但 而是 并不 并非 从不 绝不 毫不 从来 一向 向来
  往往 常常 经常 通常 偶尔 有时候 再次 重新 依然 仍然 依旧 终于 立即 立刻 马上 随后 随即 然而 于是
  否则 除了 除非 尽管 由于 至于 以此 借此 进而 继而 乃至 以至 无非 不妨 只需 只管 只是 就行 就好
  即可 便可 得以 加以 予以 给与 每一 每位 各位 人们 人人 彼此 互相 相互 一同 一并 全都 完全 几乎
  相当 格外 极其 尤其 稍微 略微 多么 这么 那么 如此 同样 原本 本来 本身 自身 自我 当中 中间 之中
  之上 之下 之外 以内 以外 前面 后面 旁边 身边 这儿 那儿 哪里 哪儿 到处 处处 时时 刚才 今后 此后
  从前 曾经 将来 唯一 基础上 通往 意思 一块儿 一块 多数 大多数 还行 另一 另 很快 数万 无数 成千上万
  逐一 一一 逐个 依次 各处 各自 各式 各样 差不多 透过 借由 随著 接著 甚么 为何 任一 随意 以免 免得
  不然 不如 无需 无须 其余 此类 这类 那种 某种 某个 一旦 一律 一概
  技能 助手 助理 帮手 小助手 小帮手 工具 工具箱 工具集 工具包 模块 组件 插件 套件 功能 能力 服务 系统
  平台 引擎 中心 程序 智能体 机器人 模型 用户 使用者 对方 东西 事情 事务 事项 事儿 活儿 任务 工作
  活动 操作 动作 流程 过程 步骤 环节 问题 需求 需要 请求 要求 诉求 意图 意愿 想法 目的 目标 信息
  数据 内容 资料 材料 资源 对象 输入 输出 结果 结论 答案 建议 意见 方案 方法 方式 办法 情况 情形
  状况 场景 场合 时机 条件 方面 领域 范围 类型 种类 形式 话题 主题 对话 上下文 背景 细节 部分 知识
  逻辑 决策 决定 效果 作用 用途 来源 规模 阶段 困难 麻烦 疑问 疑惑 困惑 杂事 琐事 生活 日子 世界
  地方 参数 业务 消息

  使用 调用 启用 触发 加载 激活 适用 适合 用于 用来 帮助 帮忙 协助 辅助 支持 支撑 提供 给出 给予
  进行 执行 运行 实现 完成 处理 解决 应对 管理 维护 负责 开展 生成 创建 产出 返回 获取 获得 得到
  收集 接收 分析 优化 改进 改善 完善 提升 提高 增强 加强 调整 更新 整理 梳理 组织 安排 协调 评估
  判断 了解 理解 知道 思考 考虑 认为 觉得 感觉 希望 想要 遇到 碰到 面对 面临 出现 发生 涉及 包括
  包含 涵盖 覆盖 满足 符合 达到 达成 开始 继续 结束 回答 解答 响应 咨询 询问 提出 提到 表达 表示
  表现 指导 引导 选择 采用 利用 运用 应用 结合 整合 综合 成为 变得 带来 保持 具备 具有 拥有 做到
  做好 做事 干活 办事 搞定 看看 告诉 聊天 交流 沟通 变化 改变 存在 发现 准备 尝试 推荐 探索 展示
  呈现 参考 接入 封装

  相关 有关 相应 对应 合适 适当 恰当 必要 常见 常用 通用 普通 日常 基础 简单 复杂 不同 具体 特定
  指定 额外 更多 重要 关键 实际 整体 整个 总体 自动 及时 合理 有用 有效 一系列 进一步 个人 新 老
  清楚 明确 确定 正常 酌情 事宜 规则 模式 各项 相关性 逐步 有关的 情境 操办 打理 照顾 关注 关系 接受
  接到 收到 拿到 拿出 取得 获知 得出 做出 作出 给到 传入 传递 传达 转达 带有 含有 设有 用到 用上
  派上 借助 凭借 依靠 参与 参加 加入 介入 进入 投入 配合 合作 从事 承担 担当 胜任 对待 看待 对付
  应付 处置 办理 料理 操心 留意 留心 在意 关心 重视 忽略 忽视 意识 认识 认知 感知 感受 感到 体会
  领会 明白 弄清 搞清 摸清 掌握 熟悉 懂得 学会 记得 忘记 想到 想起 看到 看见 听到 找到 寻找 寻求
  追寻 请教 求助 期待 期望 愿意 打算 试图 企图 设法 力图 决心 权衡 衡量 斟酌 琢磨 推敲 反思 回顾
  观察 发觉 察觉 显示 显得 显现 体现 反映 表明 意味 代表 属于 位于 处于 在于 有助于 有利于 取决于
  来自 源于 引起 引发 导致 造成 产生 构成 组成 变成 转变 转化 改动 变动 增加 增进 扩大 扩展 拓展
  延伸 降低 缩短 加快 加速 保留 维持 停止 启动 发起 着手 展开 落到 做成 办成 办好 搞好 弄好 处理好
  适应 顺应 匹配 契合 贴合 贴近 对接 衔接 连接 贯穿 涉猎 鼓励 倡导 提倡 主张 强调 突出 邀请 允许
  使得 让人 令人 受益 获益 利弊 好处 坏处 益处 优点 缺点 特点 特色 特性 特征 属性 性质 因素 要素
  元素 要点 重心 焦点 原因 理由 缘由 后果 影响 成因 前提 现状 现象 现实 事实 实情 情景 处境 局面
  形势 境况 程度 数量 种种 类别 样式 形态 手段 途径 渠道 做法 技巧 诀窍 窍门 门道 套路 招数 选项
  条目 事件 事物 物品 个体 群体 人员 人士 人群 参与者 从业者 从业人员 观点 看法 见解 主意 念头 心思
  心情 情绪 内心 心里 愿望 兴趣 难题 难点 障碍 瓶颈 痛点 烦恼 苦恼 迷茫 困扰 纠结 为难 琐碎 繁琐
  重复 枯燥 原始 最初 初步 后来 最新 现有 已有 既有 给定 所需 所谓 可用 可行 适时 适度 恰好 合乎
  明显 显著 一致 相同 类似 相似 多样 多样化 众多 大量 少量 若干 诸多 广泛 普遍 特殊 个别 单独 独立
  统一 完整 完备 齐全 足够 紧密 密切 容易 艰难 棘手 重大 严重 可能性 必要性 重要性 全程 途中 期间
  时刻 时期 关键词 详情 定义 替换 不变 入参 出参 变更 选中 回应 读入 写入 取出 存储 展现 列举 接住
  搭把手 有变 浪费 资讯 讯息 呼叫 品项 项下 预期 拆解 剖析 检索 审视 检视 把关 收尾 默认 预设 定制
  空间 适配 受众 节点 头绪 厘清 理清 底数 隐性 显性 固化 散落 累积 积累 汇集 归纳 提炼 手续 具体化
  方位 范畴 议题 课题 命题 疑难 杂务 要务 急需 所在 所有人 对接人 相关方 部门 岗位 层级 节奏 进度
  进展 产物 交付物 载体 媒介 手法 举动 行为 行动 反应 互动 指令 指示 指引 指南 指点 点子 线索 迹象
  信号 契机 余地 落脚点 出发点 切入点 主动 被动 临场 随机应变 视情况 必需 充足 充实 增添 承接 承载
  兜底 接手 上手 入手 下手 出手 着力 倾听 聆听 传播 传承 延续 拓宽 屏蔽 内置 集合 组合
  强大 高效 智能 智慧 先进 领先 顶级 顶尖 一流 卓越 优秀 出色 完美 极致 终极 最佳 最强 最好 超强
  超级 神器 利器 法宝 秘籍 秘密武器 必备 首选 王牌 爆款 革命性 颠覆 全新 新一代 下一代 前沿 黑科技
  神奇 奇妙 魔法 惊艳 惊喜 震撼 精彩 美好 优雅 精美 漂亮 丝滑 流畅 无缝 轻松 便捷 方便 快捷 快速
  极速 飞速 瞬间 一键 灵活 轻量 好用 易用 实用 贴心 省心 放心 有趣 好玩 乐趣 快乐 享受 体验 效率
  翻倍 倍增 飙升 起飞 拉满 告别 开启 解锁 拥抱 点亮 之旅 值得 信赖 丰富 海量 厉害 绝 无敌 无限 业界
  业内 传统 从未 梦想 魅力 开箱即用 事半功倍 如虎添翼 得心应手 无与伦比 前所未有 独一无二 焕然一新
  脱颖而出 与众不同 不二之选 轻而易举 游刃有余 爱不释手 触手可及 福音 灵感 源泉 守护 呵护 温度 满满 宝藏
  逆袭 躺赢 匠心 打磨 点赞 好评 口碑 称心 如意 无忧 无忧无虑 畅快 畅享 尽享 乐享 尽情 尽在 专属 独家
  独特 非凡 不凡 超凡 绝佳 绝妙 巧妙 精妙 精致 精良 一绝 给力 强劲 强悍 硬核 高端 大气 炫酷 酷炫
  闪电 飞快 神速 飞跃 腾飞 爆棚 爆表 火爆 热门 惊人 惊叹 心动 幸福 美妙 美满 甜蜜 浪漫 闪耀 耀眼
  光芒 奇迹 传奇 巅峰 王者 赢家 制胜 必胜 一步到位 一劳永逸 一网打尽 一应俱全 马到成功 如鱼得水 锦上添花
  妙笔生花 出类拔萃 首屈一指 无可挑剔 物超所值 立竿见影 久经考验 捷径 秘诀 人见人爱 点石成金 化繁为简
  弯道超车 遥遥领先 抢占先机 先机 制霸 称霸 碾压 吊打 炸裂 封神 天花板 绝绝子 真香 躺着 蹭蹭 暴涨 暴增
  猛增 秒杀 加持 出品 内卷 亮眼 吸睛 出彩 出圈 高大上 量身定制 量身打造 保驾护航 一飞冲天 一鸣惊人
  所向披靡 势如破竹 蒸蒸日上 财源滚滚 更上一层楼 信手拈来 手到擒来 迎刃而解 药到病除 心想事成 高枕无忧
  后顾之忧 妙不可言 叹为观止 耳目一新 大开眼界 淋漓尽致 登峰造极 炉火纯青 出神入化 独步天下 名列前茅
  物美价廉 省钱 划算`;

/** The characters that abstract words and idioms are built from. A word that names a thing usually has another. */
export const ABSTRACT_CHARACTERS = `
  一二三十百千万亿半双全总共同齐众各独唯第首末初终始原本根源由因果故然而且乃亦皆均尽极至致最更越超甚颇稍略微巨宏大
  小多少高低深浅长短远近宽广厚重轻快慢速缓急早晚久永恒常新旧老古今昔未曾已将即刻时日天年代世界间际处所方面边端头尾
  前后左右上下中内外里表正反直曲平稳安定静动变化改转移进退出入来去回往返起落升降开关通达过经历行走跑飞步程路道途径
  向指引导领带跟随从顺逆追求寻探索发现显示明暗亮光彩色美丽佳优良善好坏差错对真假实虚空满足够充缺失得获取收给予供付
  助帮扶支持保护守备准确精细粗简繁难易强弱力能才智慧聪灵巧妙奇神魔幻梦想思念意志心情感觉知识认懂悟解会学习见观看望
  视眼目听闻说话言语讲谈论问答应呼叫称名义理性质量度率效功成就绩业事务工作为做办干用使利益价值贵宝珍惜爱喜欢乐悦笑
  苦烦恼忧愁怕惊叹赞信任赖靠依托负担责管控制掌握把抓拿放松紧合分别离散聚集结构建造创立设置摆打破击拼搏争斗胜赢败输
  战活生命人者家手身体己自我你他群伴友师亲和谐温暖冷热风云气势态状形象样式型类种般些点滴丝毫无有非不没是否可以必须
  需要愿肯敢当该如似若像比较相互交接连续断绝止停留存在位居站坐享受迎送启闭展扩增加减添补完整周密严格专特殊普凡俗元
  素缘机遇运福旅伙秀杰卓卫顶尖巅峰底基础核键主次序条例规则法术技艺招套件具器物品东西什么怎哪谁啥这那此彼其之乎也矣
  哉倍遍层级阶段节轮场景境况局流浪尚耍酷炫棒爽狠妥省费劳累忙闲容许让令教育养培练验试调配适宜恰诚恳切及到抵临限围范
  包含纳罗揽陪怪却毋宁滥勿莫岂啦呗咯嗯喔碰摸爬滚拉扯推拖抱撑扛顾盼恐异奋勇勤懒慎恭敬谦傲恩仁德诺誓荣耀辉煌灿烂丰盛
  富昌旺兴吉祥瑞腾跃翔驰骋翼焕绽燃沸`;
