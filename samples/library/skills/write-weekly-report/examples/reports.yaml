# 本技能没有代码。用模型运行时，模型的回答要符合 result。
- question: 帮我写周报：修好了登录超时，导出功能做了一半，测试机还没批下来
  result: { $regex: '本周完成[\s\S]*登录[\s\S]*需要帮助[\s\S]*测试机' }

- question: 这周把接口耗时从 800 毫秒降到了 200 毫秒，整理成周报
  result: { $contains: "200" }

- question: 把这几条工作记录整理一下，我要向主管汇报进展

- question: 把今天下午的会议录音整理成会议纪要
  trigger: false
