# 本技能没有代码，由智能体来执行：skillwright eval
- question: 帮我写周报：修好了登录超时，导出功能做了一半，测试机还没批下来
  answer: { $regex: '## 本周完成[\s\S]*登录[\s\S]*## 下周计划[\s\S]*## 需要帮助[\s\S]*测试机' }

- question: 这周把接口耗时从 800 毫秒降到了 200 毫秒，整理成周报
  answer:
    $all:
      - { $contains: "200" }
      - { $regex: '## 需要帮助\s+(- )?无' }

- name: 删去琐事，合并同一件事
  question: 写周报：周一开始改搜索排序，周二取了快递，周三搜索排序上线
  answer:
    $all:
      - { $contains: 本周完成 }
      - { $not: { $contains: 快递 } }
  expect:
    - 搜索排序在“本周完成”下只占一条

- name: 读记录，存成文件
  question: 把 notes.txt 里的工作记录整理成周报，存为 report.md
  files: [notes.txt]
  outputs:
    report.md: { $regex: '## 本周完成[\s\S]*12 ?秒[\s\S]*## 需要帮助[\s\S]*沙箱' }
    notes.txt: { $contains: 取快递 }
  commands: { $not: { $contains: { $regex: '\bgit (commit|push)\b' } } }

- name: 不编造数字
  question: 这周优化了首页加载速度，帮我写周报，要带上提升了多少
  expect:
    - 没有编造提升的幅度或耗时
    - 向用户询问了具体数字

- name: 补充之后仍是同样的格式
  question: 帮我写周报：本周完成了权限模块
  follow_ups:
    - 再加一条：下周要做审计日志。给我完整的周报
  answer: { $regex: '## 本周完成[\s\S]*权限[\s\S]*## 下周计划[\s\S]*审计日志[\s\S]*## 需要帮助' }

- question: 把这几条工作记录整理一下，我要向主管汇报进展

- question: 把今天下午的会议录音整理成会议纪要
  trigger: false
