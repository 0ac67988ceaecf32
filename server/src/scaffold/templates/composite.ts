import { t } from '@vscode/l10n';
import { example, examplesFile, instructions, manifest, reportErrors, successfulCall } from '../parts';
import type { Draft, Say, Template, TemplateFiles } from '../template';
import { demoTools, RANK, SPLIT } from './demo-tools';
import { pythonOpening, textParameter } from './function';

export const composite: Template = {
  name: 'composite',
  title: () => t('Composite'),
  detail: () => t('Calls other skills in series, in parallel and by condition. Adds two to call.'),
  files,
  dependencies: demoTools,
};

function files(draft: Draft): TemplateFiles {
  const { name, say } = draft;
  const question = say(`Use ${name} on "plum, fig; banana".`, `用 ${name} 处理“plum, fig; banana”。`);
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [
        say("Take `text` from the user's message.", '从用户的消息中取得 `text`。'),
        say(
          'Call [entry.py](entry.py) once. It runs the whole flow.',
          '调用一次 [entry.py](entry.py)，它会完成整个流程。',
        ),
      ],
      output: say('Give the user `summary`. The details are in `data`.', '把 `summary` 告诉用户，详情在 `data` 中。'),
      cautions: [
        say('Do not call the skills that it depends on one by one.', '不要逐个调用它所依赖的技能。'),
        reportErrors(say),
      ],
    }),
    'manifest.yaml': manifest(draft, {
      settings: [
        'kind: business',
        'side_effects: false',
        say('# Name your own skills here, then delete these two.', '# 换成你自己的技能之后，就可以删除这两个。'),
        'depends_on:',
        `  - ${SPLIT}`,
        `  - ${RANK}`,
      ],
      parameters: [textParameter(say)],
      returns: [
        { name: 'items', type: 'array', description: say('The items, longest first.', '各项内容，长的在前。') },
      ],
    }),
    'entry.py': code(say),
    'examples/examples.yaml': examplesFile(
      say,
      example(question, successfulCall('text: plum, fig; banana', 'items: [banana, plum, fig]')),
      example(
        say(`Use ${name} on "fig".`, `用 ${name} 处理“fig”。`),
        `parameters:
  text: fig
${say('# A stub answers in place of a dependency.', '# 桩会代替依赖的技能作答。')}
stubs:
  ${SPLIT}: { success: false, error: offline }
result:
  success: false
  error: offline
`,
      ),
    ),
  };
}

function code(say: Say): string {
  return `from concurrent.futures import ThreadPoolExecutor
from typing import Any


${pythonOpening(say)}
    split = context["skills"]["${SPLIT}"]
    rank = context["skills"]["${RANK}"]

    # ${say("In series: the next step needs this one's result.", '串行：下一步要用到这一步的结果。')}
    groups = split({"text": text, "separator": ";"})
    if not groups["success"]:
        return groups

    # ${say('In parallel: these calls do not depend on each other.', '并行：这些调用互不依赖。')}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda group: split({"text": group, "separator": ","}), groups["data"]["items"]))
    for answer in answers:
        if not answer["success"]:
            return answer
    items = [item for answer in answers for item in answer["data"]["items"]]
    context["step"]("split", {"items": len(items)})

    # ${say('By condition: only when there is something to put in order.', '按条件：只有多于一项时才排序。')}
    if len(items) > 1:
        ranked = rank({"items": items})
        if not ranked["success"]:
            return ranked
        items = ranked["data"]["items"]

    return {"success": True, "summary": ", ".join(items), "data": {"items": items}}
`;
}
