// waza's eval.yaml and the task files that it names. Its trigger files are read as trigger sets.
import { t } from '@vscode/l10n';
import { escaped } from '../../base/patterns';
import type { Field } from '../../base/yaml/field';
import { fatalFault, parseYaml } from '../../base/yaml/parse';
import { childOf, dirname, resolve } from '../../protocol/paths';
import { isInWorkspace } from '../example-problems';
import type { Skill } from '../skill';
import {
  ANY_ANSWER,
  ANY_COMMAND,
  atMostCalls,
  containing,
  joined,
  matchingForeign,
  negated,
  ofAnswer,
  ofFile,
  ofTool,
  type CheckBody,
  type Matcher,
} from './checks';
import { Draft, hasOnly, isFilled, itemsOf, skillsIn } from './draft';

type Translation = (item: Field) => CheckBody | undefined;

const inAnyCase = ({ text }: Field): Matcher | undefined => containing(text, { ignoresCase: true });

const TOOL_LIMITS: Record<string, Translation> = {
  max_tool_calls: ({ value }) => atMostCalls(value),
  required_tools: ({ text }) => ofTool(text, true, ANY_COMMAND),
  forbidden_tools: ({ text }) => ofTool(text, false, ANY_COMMAND),
};

/** For each type of grader, what each item under each of its options checks. */
const GRADERS: Record<string, Record<string, Translation>> = {
  text: {
    contains: (item) => ofAnswer(inAnyCase(item)),
    not_contains: (item) => ofAnswer(negated(inAnyCase(item))),
    contains_cs: ({ text }) => ofAnswer(containing(text)),
    not_contains_cs: ({ text }) => ofAnswer(negated(containing(text))),
    regex_match: ({ text }) => ofAnswer(matchingForeign(text)),
    regex_not_match: ({ text }) => ofAnswer(negated(matchingForeign(text))),
  },
  file: {
    must_exist: ({ text }) => ofFile(text, { $absent: false }),
    must_not_exist: ({ text }) => ofFile(text, { $absent: true }),
    content_patterns: contentCheck,
  },
  code: { assertions: ({ text = '' }) => ofAnswer(pythonMatcher(text)) },
  behavior: TOOL_LIMITS,
  tool_constraint: { expect_tools: (item) => toolCheck(item, true), reject_tools: (item) => toolCheck(item, false) },
};

const EXPECTED: Record<string, Translation> = {
  output_contains: (item) => ofAnswer(inAnyCase(item)),
  output_not_contains: (item) => ofAnswer(negated(inAnyCase(item))),
  outcomes: (item) => (item.get('type')?.text === 'task_completed' && hasOnly(item, 'type') ? ANY_ANSWER : undefined),
};

export function readWazaSuite(skill: Skill, suite: Field): Draft[] {
  const folder = dirname(suite.source.path);
  return itemsOf(suite.get('tasks')).flatMap((glob) => {
    const paths = expand(skill, folder, (glob.text ?? '').split('/')).filter((path) => isInWorkspace(skill, path));
    if (paths.length === 0) return new Draft(skill, glob.location).fail(t('{0} does not exist.', glob.text ?? ''));
    return paths.flatMap((path) => {
      const source = skill.files.read(path);
      const file = source && parseYaml(source);
      const [root, fault] = [file?.root, fatalFault(file)];
      if (fault) return new Draft(skill, fault.location).fail(fault.message);
      return root && root.get('enabled')?.value !== false ? readTask(skill, suite, root) : [];
    });
  });
}

/** As Go's `filepath.Glob`, in which `**` is one folder too. */
function expand(skill: Skill, folder: string, [segment, ...rest]: string[]): string[] {
  if (segment === undefined) return skill.files.kindOf(folder) === 'file' ? [folder] : [];
  if (!/[*?]/.test(segment)) return expand(skill, resolve(folder, segment), rest);
  const wildcards = escaped(segment).replaceAll(/(\\\*)+/g, '.*');
  const pattern = new RegExp(`^${wildcards.replaceAll('\\?', '.')}$`);
  const matches = skill.files.list(folder).filter(({ name }) => pattern.test(name));
  return matches.flatMap(({ name }) => expand(skill, childOf(folder, name), rest));
}

function readTask(skill: Skill, suite: Field, task: Field): Draft {
  const draft = new Draft(skill, task.keyLocation);
  const inputs = task.get('inputs');
  const promptFile = inputs?.get('prompt_file');
  const question = promptFile ? draft.read(promptFile, dirname(task.source.path)) : inputs?.get('prompt')?.text;
  draft.ask(question, (task.get('name') ?? task.get('id'))?.text);
  draft.case.followUps = inputs?.get('follow_up_prompts')?.texts() ?? [];
  draft.setTimeout(task.get('timeout_seconds') ?? suite.get('config')?.get('timeout_seconds'));
  draft.setVariables(inputs?.get('environment'));
  draft.refuseSetUp(
    ...['repos', 'workdir', 'responder'].map((key) => inputs?.get(key)),
    ...[task, suite.get('config')].map((level) => level?.get('instruction_files')),
    suite.get('config')?.get('mcp_servers'),
    suite.get('hooks'),
  );
  readFiles(draft, dirname(suite.source.path), task);

  for (const expectation of task.get('expected')?.children() ?? []) {
    if (expectation.key === 'should_trigger') draft.case.shouldTrigger = expectation.value !== false;
    else if (expectation.key === 'behavior') readOptions(draft, expectation.children(), TOOL_LIMITS);
    else if (expectation.key !== 'output_contains_any') readOptions(draft, [expectation], EXPECTED);
    else if (isFilled(expectation))
      draft.check(expectation, ofAnswer(joined('$any', itemsOf(expectation).map(inAnyCase))));
  }
  for (const grader of [suite, task].flatMap((level) => itemsOf(level.get('graders')))) readGrader(draft, grader);
  draft.noteSlips(suite, 'graders');
  draft.noteSlips(task, 'graders', 'expected');
  return draft;
}

function readFiles(draft: Draft, folder: string, task: Field): void {
  const context = task.get('context_dir')?.text;
  const fixtures = resolve(folder, context ?? 'fixtures');
  for (const file of itemsOf(task.get('inputs')?.get('files'))) {
    const [path, text] = [file.get('path') ?? file, file.get('content')?.text];
    draft.place(path, path.text ?? '', text ? { text } : { from: draft.find(path, [fixtures]) });
  }
}

function readGrader(draft: Draft, grader: Field): void {
  const [type = '', config] = [grader.get('type')?.text, grader.get('config')];
  const option = (key: string): Field | undefined => config?.get(key);
  const translations = Object.hasOwn(GRADERS, type) ? GRADERS[type] : undefined;
  const required = skillsIn(option('required_skills'));
  const isInAnyOrder = required.length < 2 || option('mode')?.text === 'any_order';
  const allowsOthers = option('mode')?.text !== 'exact_match' && option('allow_extra')?.value !== false;
  if (type === 'prompt' && option('mode')?.text !== 'pairwise') draft.judge(grader, option('prompt')?.text);
  else if (type === 'skill_invocation') {
    draft.expectSkills(required, skillsIn(option('forbidden_skills')));
    if (!isInAnyOrder || !allowsOthers) draft.check(grader, undefined);
  } else if (translations && isFilled(config) && (option('language')?.text ?? 'python') === 'python') {
    const options = config.children().filter(({ key }) => key !== 'language');
    readOptions(draft, options, translations);
  } else draft.check(grader, undefined);
}

function readOptions(draft: Draft, options: Field[], translations: Record<string, Translation>): void {
  // To waza, a limit of 0 is no limit.
  for (const option of options.filter(isFilled)) {
    const translate = Object.hasOwn(translations, String(option.key)) ? translations[String(option.key)] : undefined;
    if (translate) for (const item of itemsOf(option)) draft.check(item, translate(item));
    else draft.check(option, undefined);
  }
}

function contentCheck(item: Field): CheckBody | undefined {
  const patterns = (key: string): (Matcher | undefined)[] =>
    itemsOf(item.get(key)).map(({ text }) => negated(matchingForeign(text), key === 'must_not_match'));
  const matchers = [...patterns('must_match'), ...patterns('must_not_match')];
  if (!hasOnly(item, 'path', 'must_match', 'must_not_match')) return undefined;
  return ofFile(item.get('path')?.text, matchers.length > 0 ? joined('$all', matchers) : { $absent: false });
}

function toolCheck(item: Field, isUsed: boolean): CheckBody | undefined {
  const pattern = item.get('command_pattern');
  const command = pattern ? matchingForeign(pattern.text, 'i') : ANY_COMMAND;
  return hasOnly(item, 'tool', 'command_pattern') ? ofTool(item.get('tool')?.text, isUsed, command) : undefined;
}

const LENGTH_TEST = /^len\(output\) *>(=?) *(\d+)$/;
const TEXT_TEST = /^(?:'([^'\\]+)'|"([^"\\]+)") (not )?in output(\.lower\(\))?$/;

/** The simplest Python: `len(output) > 10` and `'a' in output.lower()`, joined by `and` and `or`. */
function pythonMatcher(expression: string): Matcher | undefined {
  const termOf = (term: string): Matcher | undefined => {
    const [, orEqual, length] = LENGTH_TEST.exec(term) ?? [];
    if (length) return { $regex: `^[\\u{0}-\\u{10ffff}]{${Number(length) + (orEqual ? 0 : 1)}}` };
    const [, single, text = single, not, lower] = TEXT_TEST.exec(term) ?? [];
    if (lower && text !== text?.toLowerCase()) return undefined;
    return negated(containing(text, { ignoresCase: Boolean(lower) }), Boolean(not));
  };
  const allOf = (terms: string): Matcher | undefined => joined('$all', terms.split(' and ').map(termOf));
  return joined('$any', expression.trim().split(' or ').map(allOf));
}
