import type { Library } from '../library/library';
import type { RankedSkill } from '../protocol/routing';
import { writersOf } from '../runner/side-effect-gate';
import { entryOf } from '../skill/entry';
import { parametersOf, returnOf } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import type { Values } from '../text/values';
import { callbacksFor } from './callbacks';

/** Enough for a model to choose among candidates. */
export function describeCandidate(skill: Skill, { score, estimate }: RankedSkill): Values {
  return { ...headOf(skill), score, estimate };
}

/** All that a model needs in order to use a skill. */
export function describeSkill(skill: Skill, library: Library): Values {
  const isRunnable = entryOf(skill) !== undefined;
  return {
    ...headOf(skill),
    constraints: listOf(skill, 'constraints'),
    allowed_tools: listOf(skill, 'allowed_tools'),
    instructions: skill.instructions?.source.fault ?? skill.instructions?.source.text,
    folder: skill.folder,
    parameters: parametersOf(skill)?.schema ?? { type: 'object', properties: {} },
    return: returnOf(skill)?.schema,
    side_effects: writersOf(skill, library, { callbacks: callbacksFor(skill, library) }).length > 0 || undefined,
    note: isRunnable ? undefined : 'This skill has no code for run_skill. Follow its instructions yourself.',
  };
}

function headOf(skill: Skill): Values {
  const { name, version, description } = skill;
  return {
    name,
    version,
    description,
    when_to_use: listOf(skill, 'when_to_use'),
    when_not_to_use: listOf(skill, 'when_not_to_use'),
  };
}

function listOf(skill: Skill, key: string): string[] | undefined {
  const texts = skill.texts(key);
  return texts.length > 0 ? texts : undefined;
}
