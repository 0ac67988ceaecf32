import { t } from '@vscode/l10n';
import { example, examplesFile, instructions } from './parts';
import { standIn, type SkillDraft, type Template, type TemplateFiles } from './template';

export const instructionsOnly: Template = {
  name: 'instructions',
  title: () => t('Instructions only'),
  detail: () => t('A SKILL.md that tells the model how to do the task. No code.'),
  files,
  testOption: '--pass-with-no-tests',
};

function files(draft: SkillDraft): TemplateFiles {
  const { name, say } = draft;
  const question = say(`Help me with this, using ${name}.`, `请用 ${name} 帮我处理这件事。`);
  return {
    'SKILL.md': instructions(draft, {
      question,
      steps: [
        say(
          'Read what the user gave you, and ask for anything that is missing.',
          '阅读用户提供的内容，缺什么先问清楚。',
        ),
        standIn('steps', say('Do the task, one step at a time.', '一步一步完成任务。')),
        say('Check the answer against the request before you give it.', '回答之前，对照用户的要求检查一遍。'),
      ],
      output: standIn(
        'output',
        say('The conclusion first, then the reasons as a short list.', '先给结论，再用简短的列表说明理由。'),
      ),
      cautions: [say('Say what you could not check. Do not guess.', '无法核实的内容要如实说明，不要猜测。')],
    }),
    'examples/examples.yaml': examplesFile(say, example(question)),
  };
}
