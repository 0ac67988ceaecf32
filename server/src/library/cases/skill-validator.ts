// The `scenarios` of skill-validator, the first generation of eval.yaml in dotnet/skills.
import type { Field } from '../../base/yaml/field';
import { dirname } from '../../protocol/paths';
import type { Skill } from '../skill';
import {
  ANY_ANSWER,
  ANY_COMMAND,
  containing,
  matchingForeign,
  negated,
  ofAnswer,
  ofGlob,
  ofTool,
  type CheckBody,
  type Matcher,
} from './checks';
import { Draft, hasOnly, itemsOf } from './draft';

const EVAL_FILE = /^eval(\.\w+)?\.ya?ml$/;

export function readScenarios(skill: Skill, root: Field): Draft[] {
  return itemsOf(root.get('scenarios')).map((scenario) => {
    const draft = new Draft(skill, scenario.keyLocation).ask(scenario.get('prompt')?.text, scenario.get('name')?.text);
    draft.setTimeout(scenario.get('timeout'));
    readSetUp(draft, scenario.get('setup'));
    for (const assertion of itemsOf(scenario.get('assertions')))
      for (const body of checksOf(assertion)) draft.check(assertion, body);
    for (const key of ['max_turns', 'max_tokens'])
      for (const limit of itemsOf(scenario.get(key))) draft.check(limit, undefined);
    draft.noteSlips(scenario, 'assertions', 'max_turns', 'max_tokens');
    readSharedKeys(draft, scenario, scenario);
    return draft;
  });
}

/** The keys that dotnet/skills kept when it moved to Vally. */
export function readSharedKeys(draft: Draft, item: Field, constraints: Field | undefined): void {
  if (item.get('expect_activation')?.value === false) draft.case.shouldTrigger = false;
  for (const tool of itemsOf(constraints?.get('expect_tools'))) draft.check(tool, ofTool(tool.text, true, ANY_COMMAND));
  for (const tool of itemsOf(constraints?.get('reject_tools')))
    draft.check(tool, ofTool(tool.text, false, ANY_COMMAND));
  for (const statement of itemsOf(item.get('rubric'))) draft.judge(statement);
  draft.noteSlips(item, 'rubric', 'expect_activation');
  draft.noteSlips(constraints, 'expect_tools', 'reject_tools');
}

function readSetUp(draft: Draft, setUp: Field | undefined): void {
  if (!setUp) return;
  const { skill } = draft;
  const folder = dirname(setUp.source.path);
  draft.refuseSetUp(setUp.get('commands'));
  const copiesAll = setUp.get('copy_test_files');
  if (copiesAll?.value === true)
    for (const { name } of skill.files.list(folder).filter((entry) => !EVAL_FILE.test(entry.name)))
      draft.place(copiesAll, name, { from: draft.find(copiesAll, [folder], name) });
  for (const file of itemsOf(setUp.get('files'))) {
    const [source, text] = [file.get('source'), file.get('content')?.text];
    // Early versions looked in the skill's folder, and later ones beside the eval file.
    const content = text === undefined ? { from: source && draft.find(source, [folder, skill.folder]) } : { text };
    draft.place(file, file.get('path')?.text ?? '', content);
  }
}

function checksOf(assertion: Field): (CheckBody | undefined)[] {
  if (!hasOnly(assertion, 'type', 'value', 'pattern', 'path')) return [undefined];
  const [type, value, pattern, path] = ['type', 'value', 'pattern', 'path'].map((key) => assertion.get(key)?.text);
  const ofFiles = (expected: Matcher | undefined, ofEveryFile = false): CheckBody | undefined =>
    /[?[{]/.test(path ?? '') ? undefined : ofGlob(path, expected, { ofEveryFile, ignoresCase: true });
  const isNegated = type?.includes('_not_') === true;
  switch (type) {
    case 'output_contains':
    case 'output_not_contains':
      return [ofAnswer(negated(containing(value, { ignoresCase: true }), isNegated))];
    case 'output_matches':
    case 'output_not_matches':
      return [ofAnswer(negated(matchingForeign(pattern, 'i'), isNegated))];
    case 'file_exists':
    case 'file_not_exists':
      return [ofFiles({ $absent: isNegated })];
    case 'file_contains':
      return [ofFiles(containing(value))];
    // It fails where there is no such file.
    case 'file_not_contains':
      return [ofFiles({ $absent: false }), ofFiles(negated(containing(value)), true)];
    case 'exit_success':
      return [ANY_ANSWER];
    default:
      return [undefined];
  }
}
