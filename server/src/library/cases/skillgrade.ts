// The `tasks` of skillgrade's eval.yaml.
import type { Field } from '../../base/yaml/field';
import { basename, dirname, resolve } from '../../protocol/paths';
import type { Fixture } from '../eval-case';
import type { Skill } from '../skill';
import { Draft, itemsOf } from './draft';

const DEFAULT_THRESHOLD = 0.8;
/** A case that asks for no other image, and adds nothing to it, needs nothing of Docker. */
const DEFAULT_IMAGE = 'node:20-slim';
const FILE_IN_SCRIPT = /[\w./-]+\.\w{1,4}/g;

export function readSkillgradeTasks(skill: Skill, root: Field): Draft[] {
  const folder = dirname(root.source.path);
  return itemsOf(root.get('tasks')).map((task) => {
    const setting = (key: string): Field | undefined => task.get(key) ?? root.get('defaults')?.get(key);
    const docker = (key: string): Field | undefined =>
      task.get('docker')?.get(key) ?? root.get('defaults')?.get('docker')?.get(key);
    const draft = new Draft(skill, task.keyLocation);
    const graders = itemsOf(task.get('graders'));
    draft.ask(textOrFile(draft, task.get('instruction')), task.get('name')?.text);
    draft.setTimeout(setting('timeout'));
    draft.sources.push(...(task.get('solution')?.texts() ?? []).map((path) => resolve(folder, path)));
    if (setting('provider')?.text !== 'local') {
      const image = docker('base')?.text === DEFAULT_IMAGE ? undefined : docker('base');
      const own = image ?? docker('setup');
      draft.refuseSetUp(own?.value ? own.parent : undefined, ...graders.map((grader) => grader.get('setup')));
    }

    for (const file of itemsOf(task.get('workspace'))) {
      const [source, destination] = [file.get('src') ?? file, file.get('dest') ?? file];
      const to = file.text === undefined ? (destination.text ?? '') : basename(file.text);
      draft.place(destination, to.replace(/^\/workspace\//, './'), { from: draft.find(source, [folder]) });
      if (!draft.case.fault) draft.refuseSetUp(file.get('chmod'));
    }
    const threshold = root.get('defaults')?.get('threshold')?.value;
    for (const grader of graders)
      readGrader(draft, grader, typeof threshold === 'number' ? threshold : DEFAULT_THRESHOLD);
    draft.noteSlips(task, 'graders');
    return draft;
  });
}

function readGrader(draft: Draft, grader: Field, minScore: number): void {
  const type = grader.get('type')?.text;
  if (type === 'llm_rubric') return draft.judge(grader, textOrFile(draft, grader.get('rubric')));
  const command = type === 'deterministic' ? textOrFile(draft, grader.get('run')) : undefined;
  if (!command) return draft.check(grader, undefined);
  // skillgrade gives a script the folder of each file that it mentions.
  const folder = dirname(grader.source.path);
  const mentioned = (command.match(FILE_IN_SCRIPT) ?? []).map((path) => /^(?:\.\/)?(\w[^/]*)\//.exec(path)?.[1]);
  const fixtures: Fixture[] = [];
  for (const name of new Set(mentioned))
    if (name && draft.skill.files.kindOf(resolve(folder, name)))
      draft.place(grader, name, { from: draft.find(grader, [folder], name) }, fixtures);
  const run = grader.get('run')?.text?.trim();
  const text = `${type}: ${run?.replace(/\n[^]*/, ' …')}`;
  draft.check(grader, { kind: 'script', command, fixtures, minScore, needsScore: true }, text);
}

/** One line that names a file stands for that file's text. */
function textOrFile(draft: Draft, field: Field | undefined): string | undefined {
  const text = field?.text?.trim();
  if (!field || !text || text.includes('\n')) return text;
  const folder = dirname(field.source.path);
  return draft.skill.files.kindOf(resolve(folder, text)) === 'file' ? draft.read(field, folder)?.trim() : text;
}
