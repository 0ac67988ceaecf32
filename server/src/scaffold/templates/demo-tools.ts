import { example, examplesFile, instructions, manifest, reportErrors, type Parameter } from '../parts';
import type { DraftedSkill, Say, TemplateFiles } from '../template';
import { textParameter } from './function';

export const SPLIT = 'demo-split-items';
export const RANK = 'demo-rank-items';

interface Tool {
  name: string;
  description: string;
  question: string;
  parameters: Parameter[];
  /** The example's parameters and the items that they give, as YAML. */
  given: string;
  items: string;
  /** Python that checks the parameters and sets `items`. */
  work: string;
}

/** What the composite template calls, so that it really runs in a library that has nothing else. */
export function demoTools(say: Say): DraftedSkill[] {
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
