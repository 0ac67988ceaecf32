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
