import { t } from '@vscode/l10n';
import { example, examplesFile, instructions, manifest, reportErrors, successfulCall } from './parts';
import { standIn, type SkillDraft, type Say, type Template, type TemplateFiles } from './template';

export const script: Template = {
  name: 'script',
  title: () => t('Command-line script'),
  detail: () => t('A Python script that takes options and prints JSON, for any agent with a terminal.'),
  files,
};

function files(draft: SkillDraft): TemplateFiles {
  const { name, say } = draft;
  const question = say(`Use ${name} on sample.txt.`, `用 ${name} 处理 sample.txt。`);
  const origin = say(
    "The file to read. It must come from the user's message or an earlier result.",
    '要读取的文件。路径必须来自用户的消息或之前的结果。',
  );
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [
        say(
          "Take the file's path from the user's message. Never invent one.",
          '从用户的消息中取得文件路径，不要编造。',
        ),
        standIn(
          'steps',
          say(
            'Run [scripts/main.py](scripts/main.py) with `python3`, giving the path after `--source_path`.',
            '用 `python3` 运行 [scripts/main.py](scripts/main.py)，把路径写在 `--source_path` 之后。',
          ),
        ),
      ],
      output: say(
        'The script prints JSON. Give the user its `summary`.',
        '脚本输出 JSON，把其中的 `summary` 告诉用户。',
      ),
      cautions: [reportErrors(say)],
    }),
    'manifest.yaml': manifest(draft, {
      settings: ['entry: scripts/main.py', 'call: flags', 'side_effects: false'],
      parameters: [{ name: 'source_path', type: 'string', description: origin }],
      returns: [
        {
          name: 'lines',
          type: 'integer',
          description: standIn('return', say('How many lines it has.', '文件的行数。')),
        },
      ],
    }),
    'scripts/main.py': code(say),
    'examples/sample.txt': say('first line\nsecond line\n', '第一行\n第二行\n'),
    'examples/examples.yaml': examplesFile(
      say,
      example(question, `files: [sample.txt]\n${successfulCall('source_path: sample.txt', 'lines: 2')}`),
    ),
  };
}

function code(say: Say): string {
  const work = `lines = len(source_path.read_text(encoding="utf-8-sig").splitlines())
    except (OSError, UnicodeDecodeError) as error:
        return {"success": False, "error": f"${say('Cannot read {source_path}: ', '无法读取 {source_path}：')}{error}"}
    return {"success": True, "summary": f"${say('Lines: ', '行数：')}{lines}"`;
  return `import argparse
import json
import sys
from pathlib import Path
from typing import Any


def run(source_path: Path) -> dict[str, Any]:
    try:
        ${standIn('counts-lines', work)}, "data": {"lines": lines}}


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--source_path", type=Path, required=True, help="${say('the file to read', '要读取的文件')}")
    result = run(parser.parse_args().source_path)
    print(json.dumps(result))
    return 0 if result["success"] else 1


if __name__ == "__main__":
    sys.exit(main())
`;
}
