import { t } from '@vscode/l10n';
import {
  example,
  examplesFile,
  instructions,
  manifest,
  reportErrors,
  successfulCall,
  type TemplateParameter,
} from './parts';
import { standIn, type SkillDraft, type DraftedSkill, type Say, type Template, type TemplateFiles } from './template';
import { pythonOpening, textParameter } from './function';

export const composite: Template = {
  name: 'composite',
  title: () => t('Composite'),
  detail: () => t('Calls other skills in series, in parallel and by condition. Adds two to call.'),
  files,
  dependencies: demoTools,
};

function files(draft: SkillDraft): TemplateFiles {
  const { name, say } = draft;
  const question = say(`Use ${name} on "plum, fig; banana".`, `用 ${name} 处理“plum, fig; banana”。`);
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [
        standIn('steps', say("Take `text` from the user's message.", '从用户的消息中取得 `text`。')),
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
        `  - ${standIn('dependencies', SPLIT)}`,
        `  - ${standIn('dependencies', RANK)}`,
      ],
      parameters: [textParameter(say)],
      returns: [
        {
          name: 'items',
          type: 'array',
          description: standIn('return', say('The items, longest first.', '各项内容，长的在前。')),
        },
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
    split = ${standIn('calls-demos', `context["skills"]["${SPLIT}"]`)}
    rank = ${standIn('calls-demos', `context["skills"]["${RANK}"]`)}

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

const SPLIT = 'demo-split-items';
const RANK = 'demo-rank-items';

interface Tool {
  name: string;
  description: string;
  question: string;
  parameters: TemplateParameter[];
  /** The example's parameters and the items that they give, as YAML. */
  given: string;
  items: string;
  /** Python that checks the parameters and sets `items`. */
  work: string;
}

/** What the composite template calls, so that it really runs in a library that has nothing else. */
function demoTools(say: Say): DraftedSkill[] {
  const tools: Tool[] = [
    {
      name: SPLIT,
      description: say(
        `Splits a string at a separator into items. Use when the user asks to cut a delimited string apart. Do not use for ranking; use ${RANK} instead.`,
        `按分隔符把字符串切成若干项。当用户要求切分带分隔符的字符串时使用。不适用于排序，请改用 ${RANK}。`,
      ),
      question: say('Split the string "fig; plum" into items.', '把字符串“fig; plum”按分隔符切分。'),
      parameters: [
        textParameter(say),
        {
          name: 'separator',
          type: 'string',
          description: say('What to cut at, such as a comma.', '分隔符，例如逗号。'),
        },
      ],
      given: '{ text: fig; plum, separator: ; }',
      items: '[fig, plum]',
      work: `text, separator = parameters.get("text"), parameters.get("separator")
    if not isinstance(text, str) or not isinstance(separator, str) or not separator:
        return {"success": False, "error": "${say('Give text and separator as strings.', '请以字符串形式提供 text 和 separator。')}"}
    items = [item.strip() for item in text.split(separator) if item.strip()]`,
    },
    {
      name: RANK,
      description: say(
        `Ranks labels by length, longest first. Use when the user asks which of some labels is the longest. Do not use for splitting; use ${SPLIT} instead.`,
        `把一组标签按长度从长到短排序。当用户询问哪个标签最长时使用。不适用于切分，请改用 ${SPLIT}。`,
      ),
      question: say('Which label is the longest, fig or plum?', 'fig 和 plum 哪个标签最长？'),
      parameters: [
        { name: 'items', type: 'array', description: say('The labels, as strings.', '要排序的标签，均为字符串。') },
      ],
      given: '{ items: [fig, plum] }',
      items: '[plum, fig]',
      work: `items = parameters.get("items")
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return {"success": False, "error": "${say('Give items as a list of strings.', '请以字符串列表的形式提供 items。')}"}
    items = sorted(items, key=len, reverse=True)`,
    },
  ];
  return tools.map((tool) => ({ ...tool, files: filesOf(tool, say) }));
}

function filesOf({ name, description, question, parameters, given, items, work }: Tool, say: Say): TemplateFiles {
  const draft = { name, description, say };
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [say('Call [entry.py](entry.py).', '调用 [entry.py](entry.py)。')],
      output: say('The items are in `data.items`.', '各项内容在 `data.items` 中。'),
      cautions: [reportErrors(say)],
    }),
    'manifest.yaml': manifest(draft, {
      settings: ['kind: tool', 'side_effects: false'],
      parameters,
      returns: [{ name: 'items', type: 'array', description: say('The items.', '各项内容。') }],
    }),
    'entry.py': `from typing import Any


def execute_skill(parameters: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
    ${work}
    return {"success": True, "data": {"items": items}}
`,
    'examples/examples.yaml': examplesFile(
      say,
      example(question, `parameters: ${given}\nresult:\n  data:\n    items: ${items}\n`),
    ),
  };
}
