// The `stimuli` of Vally, the second generation of eval.yaml in dotnet/skills.
import type { Field } from '../../base/yaml/field';
import { dirname, resolve } from '../../protocol/paths';
import type { Fixture } from '../eval-case';
import type { Skill } from '../skill';
import {
  ANY_ANSWER,
  ANY_COMMAND,
  atMostCalls,
  containing,
  matching,
  negated,
  ofAnswer,
  ofGlob,
  ofTool,
  type CheckBody,
} from './checks';
import { Draft, hasOnly, isFilled, isNameOf, itemsOf, skillsIn } from './draft';
import { readSharedKeys } from './skill-validator';

export function readStimuli(skill: Skill, root: Field): Draft[] {
  return itemsOf(root.get('stimuli')).map((stimulus) => {
    const [question = stimulus.get('prompt')?.text, ...followUps] = stimulus.get('turns')?.texts() ?? [];
    const draft = new Draft(skill, stimulus.keyLocation).ask(question, stimulus.get('name')?.text);
    draft.case.followUps = followUps;
    draft.namesSkill = isNameOf(skill, stimulus.get('tags')?.get('skill')?.text);
    draft.setTimeout((root.get('defaults') ?? root.get('config'))?.get('timeout'));
    draft.setTimeout(stimulus.get('constraints')?.get('max_duration'));
    draft.refuseSetUp(stimulus.get('attachments'), stimulus.get('simulation'));

    const gradingFiles: Fixture[] = [];
    for (const level of [root, stimulus]) {
      readEnvironment(draft, level.get('agent_environment') ?? level.get('environment'));
      readFiles(draft, level.get('grading_environment'), gradingFiles);
    }
    for (const key of ['golden_patch', 'golden_trajectory', 'golden_custom_metrics'])
      for (const path of stimulus.get(key)?.get('path')?.texts() ?? [])
        draft.sources.push(resolve(dirname(root.source.path), path));

    const graders = itemsOf(stimulus.get('graders'));
    const firing = graders.filter(isAboutFiring);
    const skillsUnder = (key: string): ReturnType<typeof skillsIn> =>
      firing.flatMap((grader) => skillsIn(grader.get('config')?.get(key)));
    draft.expectSkills(skillsUnder('required'), skillsUnder('disallowed'));
    for (const grader of graders) if (!firing.includes(grader)) readGrader(draft, grader, gradingFiles);
    draft.noteSlips(stimulus, 'graders', 'constraints');
    readSharedKeys(draft, stimulus, stimulus.get('constraints'));
    return draft;
  });
}

function readEnvironment(draft: Draft, environment: Field | undefined): void {
  // Text is the name of an environment in the project's settings.
  if (environment?.text) return draft.refuseSetUp(environment);
  draft.refuseSetUp(...['commands', 'git', 'mcpServers'].map((key) => environment?.get(key)));
  draft.setVariables(environment?.get('env'));
  readFiles(draft, environment, draft.case.fixtures);
  const [only, ...others] = environment?.get('skills')?.texts() ?? [];
  if (environment && only && others.length === 0)
    draft.namesSkill ||=
      resolve(dirname(environment.source.path), only.replace(/\/SKILL\.md$/, '')) === draft.skill.folder;
}

function readFiles(draft: Draft, environment: Field | undefined, fixtures: Fixture[]): void {
  for (const file of itemsOf(environment?.get('files'))) {
    if (file.get('dest_root')?.text === 'assets') draft.refuseSetUp(file.get('dest_root'));
    const from = draft.find(file.get('src') ?? file, [dirname(file.source.path)]);
    draft.place(file, file.get('dest')?.text ?? '', { from }, fixtures);
  }
}

/** `turn` and `scope` narrow a grader to part of the conversation. */
const isOfWholeRun = (grader: Field): boolean => !grader.get('turn') && !grader.get('scope');

function isAboutFiring(grader: Field): boolean {
  const isPlain = isOfWholeRun(grader) && hasOnly(grader.get('config'), 'required', 'disallowed');
  return grader.get('type')?.text === 'skill-invocation' && isPlain;
}

function readGrader(draft: Draft, grader: Field, gradingFiles: Fixture[]): void {
  const [type, config] = [grader.get('type')?.text, grader.get('config')];
  if (!isOfWholeRun(grader)) return draft.check(grader, undefined);
  if (type === 'prompt' || type === 'panel') {
    // With no prompt of its own it judges the rubric, which is read anyway.
    if (config?.get('prompt') || !isFilled(grader.parent?.parent?.get('rubric')))
      draft.judge(grader, config?.get('prompt')?.text);
  } else if (type === 'tool-calls' && isFilled(config)) {
    for (const list of config.children())
      for (const call of itemsOf(list)) draft.check(call, callCheck(call, list.key));
  } else draft.check(grader, checkOf(type, config, gradingFiles));
}

function callCheck(call: Field, list: unknown): CheckBody | undefined {
  if ((list !== 'required' && list !== 'disallowed') || !hasOnly(call, 'name', 'command')) return undefined;
  const command = call.get('command') ? matching(call.get('command')?.text) : ANY_COMMAND;
  return ofTool(call.text ?? call.get('name')?.text, list === 'required', command);
}

function checkOf(type = '', config: Field | undefined, fixtures: Fixture[]): CheckBody | undefined {
  const text = (key: string): string | undefined => config?.get(key)?.text;
  const taking = (keys: string[], body: CheckBody | undefined): CheckBody | undefined =>
    hasOnly(config, 'negate', ...keys) ? body : undefined;
  const isNegated = (config?.get('negate')?.value ?? type.includes('-not-')) === true;
  const ofFiles = (matcher: ReturnType<typeof matching>): CheckBody | undefined =>
    ofGlob(text('path'), negated(matcher, isNegated), { ofEveryFile: isNegated });
  switch (type.replace('-not-', '-')) {
    case 'output-contains': {
      const matcher = containing(text('substring'), { ignoresCase: config?.get('case_sensitive')?.value !== true });
      return taking(['substring', 'case_sensitive'], ofAnswer(negated(matcher, isNegated)));
    }
    case 'output-matches':
      return taking(['pattern'], ofAnswer(negated(matching(text('pattern')), isNegated)));
    case 'file-exists':
      return taking(['path'], ofGlob(text('path'), { $absent: isNegated }));
    case 'file-contains':
      return taking(['path', 'value'], ofFiles(containing(text('value'))));
    case 'file-matches':
      return taking(['path', 'pattern'], ofFiles(matching(text('pattern'))));
    case 'completed':
    case 'exit-success':
      return ANY_ANSWER;
    case 'tool-call-count':
      return taking(['max'], atMostCalls(config?.get('max')?.value));
    case 'run-command': {
      const [program, args] = [text('command'), config?.get('args')?.texts()];
      if (!program || (text('expected_exit_code') ?? '0') !== '0') return undefined;
      const command = args ? [program, ...args].map(quoted).join(' ') : program;
      const keys = ['command', 'args', 'timeout', 'expected_exit_code'];
      return taking(keys, { kind: 'script', command, fixtures, minScore: 0 });
    }
    default:
      return undefined;
  }
}

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
