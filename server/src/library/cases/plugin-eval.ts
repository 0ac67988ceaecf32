// A case of `claude plugin eval`: a folder with case.yaml or prompt.md, or both, and graders/*.md.
import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import { authorPattern } from '../../base/patterns';
import { firstLineOf, type SourceFile } from '../../base/source';
import { toJson } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { fatalFault, parseYaml } from '../../base/yaml/parse';
import { basename, dirname } from '../../protocol/paths';
import { readInstructions } from '../instructions';
import type { Skill } from '../skill';
import { matching, negated, ofAnswer, ofFile, ofGlob, type CheckBody } from './checks';
import { Draft, hasOnly, isNameOf, itemsOf, type NamedSkill } from './draft';
import { isNeighbour } from './places';

const COMMON_KEYS = ['type', 'name', 'weight', 'arm'];

interface Grader {
  field: Field;
  name?: string;
  /** The text below a grader's front matter: its pattern or its criteria. */
  body?: string;
}

export function readPluginCase(skill: Skill, sources: SourceFile[]): Draft {
  const [first] = sources as [SourceFile];
  const folder = dirname(first.path);
  const draft = new Draft(skill, firstLineOf(first));
  const base = first.path.endsWith('.yaml') ? parseYaml(first) : undefined;
  const pages = sources.filter(({ path }) => path.endsWith('.md')).map(readInstructions);
  const prompt = pages.find(({ source }) => source.path === `${folder}/prompt.md`);
  const setting = (key: string): Field | undefined =>
    prompt?.frontMatter?.root?.get(key) ?? base?.root?.get('execution')?.get(key) ?? base?.root?.get(key);
  const name = setting('name')?.text ?? basename(folder);
  draft.namesSkill = [...(setting('tags')?.texts() ?? []), name].some((each) => isNameOf(skill, each));
  draft.sources.push(folder);

  const fault = [base, ...pages.map((page) => page.frontMatter)].map(fatalFault).find(Boolean);
  if (fault) return draft.fail(fault.message, fault.location);
  const unread = sources.find((source) => source.fault);
  if (unread?.fault) return draft.fail(unread.fault, firstLineOf(unread));

  const context = base?.root?.get('context');
  const question = prompt?.body.trim() || setting('prompt')?.text;
  draft.refuseSetUp(context?.get('scaffold_script'), context?.get('history_file'), setting('append_system_prompt'));
  if (question || !draft.case.fault) draft.ask(question, name);
  if ([folder, dirname(folder)].some((each) => skill.files.kindOf(`${each}/mocks`)))
    draft.refuse('mocks/', draft.case.location);
  draft.namesSkill ||= isNameOf(skill, /^\/(?:[\w-]+:)?([\w-]+)/.exec(question ?? '')?.[1]);
  draft.setTimeout(setting('timeout_seconds'));
  draft.setVariables(setting('env'));
  for (const added of itemsOf(context?.get('add_dirs')))
    draft.place(added, added.text ?? '', { from: draft.find(added, [folder]) });

  draft.noteSlips(base?.root, 'graders');
  readGraders(draft, [
    ...itemsOf(base?.root?.get('graders')).map((field) => ({ field })),
    ...pages.flatMap(({ source, frontMatter, body }) =>
      source !== prompt?.source && frontMatter?.root
        ? { field: frontMatter.root, name: basename(source.path, '.md'), body: body.trim() }
        : [],
    ),
  ]);
  return draft;
}

function readGraders(draft: Draft, graders: Grader[]): void {
  const [required, forbidden]: [NamedSkill[], NamedSkill[]] = [[], []];
  for (const grader of graders) {
    const { field } = grader;
    const [min, max] = countsOf(field);
    const list = min === 1 && max === Infinity ? required : min === 0 && max === 0 ? forbidden : undefined;
    const skills = list ? skillsMatching(draft.skill, field) : [];
    const isOwn = skills.includes(draft.skill.name);
    // Of several skills that would do, this one is under test.
    if (list === required && isOwn) required.push({ name: draft.skill.name, field });
    else if (list && skills.length > 0) list.push(...skills.map((name) => ({ name, field })));
    else if (field.get('type')?.text === 'llm') draft.judge(field, criteriaOf(grader));
    else draft.check(field, checkOf(grader, draft), field.get('name')?.text ?? grader.name);
  }
  // That some skill or other must fire does not say which skill the case is about.
  const isNamed = draft.namesSkill || forbidden.some(({ name }) => name === draft.skill.name);
  const isAnySkill = required.every(({ field }) => !field.get('input_match'));
  draft.expectSkills(required, forbidden);
  if (isAnySkill) draft.namesSkill = isNamed;
}

function countsOf(grader: Field): [min: number, max: number] {
  return [Number(grader.get('min')?.value ?? 1), Number(grader.get('max')?.value ?? Infinity)];
}

/** The skills whose loading a `tool_used: Skill` grader counts. */
function skillsMatching(skill: Skill, grader: Field): string[] {
  if (grader.get('type')?.text !== 'tool_used' || grader.get('tool')?.text !== 'Skill') return [];
  const pattern = grader.get('input_match')?.text;
  if (!pattern) return [skill.name];
  const withoutEscapes = pattern.replaceAll('\\-', '-').replaceAll(/\\./g, ' ');
  const others = (withoutEscapes.match(/[\w-]+/g) ?? []).filter((name) => isNeighbour(skill, name));
  try {
    const expression = authorPattern(pattern);
    return [...new Set([skill.name, ...others])].filter((name) =>
      [name, `${pluginNameOf(skill)}:${name}`].some((each) => expression.test(toJson({ skill: each }))),
    );
  } catch {
    return [];
  }
}

const pluginNameOf = memoize(({ files, libraryRoot }: Skill): string => {
  const manifest = files.read(`${libraryRoot}/.claude-plugin/plugin.json`);
  return (manifest && parseYaml(manifest).root?.get('name')?.text) ?? basename(libraryRoot);
});

/** Our judge sees the whole run, so the statement says which part counts. */
function criteriaOf({ field, body }: Grader): string | undefined {
  const criteria = field.get('criteria')?.text ?? body;
  const focus = field.get('focus');
  const file = focus?.get('path')?.text;
  if (!criteria) return undefined;
  if (file) return t('Of the file {0}: {1}', file, criteria);
  return (focus?.text ?? 'last_message') === 'last_message' ? t('Of the last message: {0}', criteria) : criteria;
}

function checkOf({ field, body }: Grader, draft: Draft): CheckBody | undefined {
  const text = (key: string): string | undefined => field.get(key)?.text;
  const takes = (type: string, ...keys: string[]): boolean =>
    text('type') === type && hasOnly(field, ...COMMON_KEYS, ...keys);
  if (takes('regex', 'pattern', 'flags', 'match', 'target')) {
    const match = text('match') ?? 'contains';
    if (!['contains', 'not_contains', 'count:0'].includes(match)) return undefined;
    const expected = negated(matching(text('pattern') ?? body, text('flags')), match !== 'contains');
    const target = field.get('target');
    return !target || target.text === 'last_message' ? ofAnswer(expected) : ofFile(target.get('path')?.text, expected);
  }
  if (takes('tool_used', 'tool', 'input_match', 'min', 'max')) {
    const [[min, max], tool, input] = [countsOf(field), text('tool'), text('input_match')];
    if (!tool || (input && !matching(input))) return undefined;
    return { kind: 'tool-count', agent: 'claude-code', tool, input, min, max };
  }
  if (takes('file_exists', 'path', 'exists')) {
    // Only files that the agent made count, and here the fixtures lie among them.
    const [top = ''] = text('path')?.split('/') ?? [];
    const mayCoverFixture = draft.case.fixtures.some(({ to }) => top.includes('**') || to.split('/')[0] === top);
    if (mayCoverFixture || /[[{]/.test(text('path') ?? '')) return undefined;
    return ofGlob(text('path'), { $absent: field.get('exists')?.value === false });
  }
  return undefined;
}
