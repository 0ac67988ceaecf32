import { t } from '@vscode/l10n';
import { example, examplesFile, instructions, manifest, reportErrors, successfulCall } from './parts';
import { standIn, type SkillDraft, type Say, type Template, type TemplateFiles } from './template';
import { pythonOpening, textParameter } from './function';

export const writing: Template = {
  name: 'writing',
  title: () => t('Writes, with confirmation'),
  detail: () => t('Has side effects: it shows what it would do, and writes only once the user agrees.'),
  files,
  testOption: '--allow-side-effects',
};

function files(draft: SkillDraft): TemplateFiles {
  const { name, say } = draft;
  const question = say(`Use ${name} to record "hello".`, `用 ${name} 记下“hello”。`);
  const agreed = say(
    'True only once the user has seen the preview and agreed.',
    '只有用户看过预览并同意之后才为 true。',
  );
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [
        standIn(
          'steps',
          say(
            'Call [entry.py](entry.py) with `text` alone. It changes nothing.',
            '只传 `text` 调用 [entry.py](entry.py)，此时不会写入。',
          ),
        ),
        say('Show the user its `summary`, and ask whether to go on.', '把返回的 `summary` 给用户看，并询问是否继续。'),
        say(
          'If they agree, call it again with `confirmed` set to true.',
          '用户同意后，把 `confirmed` 设为 true 再调用一次。',
        ),
      ],
      output: say(
        'Give the user `summary`. `data.written` says whether it wrote.',
        '把 `summary` 告诉用户，`data.written` 表示是否已写入。',
      ),
      cautions: [
        say('Every confirmed call writes again, so never repeat one.', '每次确认后的调用都会写入，不要重复调用。'),
        reportErrors(say),
      ],
    }),
    'manifest.yaml': manifest(draft, {
      settings: [
        say(
          '# Every run is confirmed first. In a terminal, pass --allow-side-effects.',
          '# 每次运行前都要确认；在终端里请加上 --allow-side-effects。',
        ),
        'side_effects: true',
      ],
      parameters: [textParameter(say), { name: 'confirmed', type: 'boolean', description: agreed, default: 'false' }],
      returns: [{ name: 'written', type: 'boolean', description: say('Whether it wrote.', '是否已写入。') }],
    }),
    'entry.py': code(say),
    'examples/examples.yaml': examplesFile(
      say,
      example(question, successfulCall('text: hello', 'written: false')),
      example(
        say(`Yes, go ahead and record "hello" with ${name}.`, `可以，就用 ${name} 记下“hello”吧。`),
        `${successfulCall('text: hello\nconfirmed: true', 'written: true')}outputs:\n  notes.txt: |\n    hello\n`,
      ),
    ),
  };
}

function code(say: Say): string {
  const preview = `preview = f"${say('This would add to {NOTES}: {text}', '将向 {NOTES} 追加：{text}')}"`;
  return `from pathlib import Path
from typing import Any

NOTES = Path("notes.txt")


${pythonOpening(say)}
    if parameters.get("confirmed") is not True:
        ${standIn('writes-notes', preview)}
        return {"success": True, "summary": preview, "data": {"written": False}}

    try:
        with NOTES.open("a", encoding="utf-8") as notes:
            notes.write(f"{text}\\n")
    except OSError as error:
        return {"success": False, "error": f"${say('Cannot write {NOTES}: ', '无法写入 {NOTES}：')}{error}"}
    return {"success": True, "summary": f"${say('Added to {NOTES}.', '已追加到 {NOTES}。')}", "data": {"written": True}}
`;
}
