import { t } from '@vscode/l10n';
import type { Fix } from '../../base/problem';
import { setValue } from '../../base/yaml/edit';
import { wordsIn } from '../../descriptions/ranking/terms';
import type { VaguenessKind } from '../../descriptions/vagueness';
import { hasCallableManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import {
  describedAs,
  descriptionOf,
  descriptionsOf,
  isMeantToBePicked,
  vaguenessIn,
  type Description,
} from './described';
import { outlineFix } from './fixes';

const MESSAGES: Record<VaguenessKind, () => string> = {
  placeholder: () => t('The description is a placeholder. Say what the skill does, and when to use it.'),
  note: () => t('The description is a note about the skill, not its task. Say what it does, and when to use it.'),
  persona: () => t('The description is a persona with no task. Say what the skill does, and when to use it.'),
  everything: () =>
    t('The description claims everything, so an agent cannot tell which requests belong here. Name those that do.'),
  praise: () => t('The description is advertising copy. Replace the praise with what the skill takes and produces.'),
  'abstract-trigger': () =>
    t('The trigger is abstract, so it fits every request or none. Name what users ask for, in their own words.'),
  name: () => t('The description only restates a name or a field. Say what the skill does, and to what.'),
  manner: () => t('The description gives a manner of working, but no task. Say what the skill does, and to what.'),
  filler: () => t('The description is abstract filler. Name one concrete task, with its input and its result.'),
  generic: () =>
    t('The description has only generic words, which fit almost any skill. Name the action and what it acts on.'),
};

const FEWEST_SUBJECT_WORDS = 3;

export const vagueDescription: Rule = {
  name: 'vague-description',
  severity: 'warning',
  summary: 'From the description alone, an agent could not tell which requests belong to the skill.',
  reason: `The description is all that an agent sees when it picks a skill. A small trained model asks whether it names a
concrete task or object, outside what it turns away. Short and concrete is fine ("Rotates PDF pages"), and so is praise
beside a real task.

Where it can, the finding names the kind of vagueness: a placeholder, a note about the skill, a persona, a claim to
everything, advertising copy, an abstract trigger, a restated name, a manner of working, abstract filler or generic words.
English and Chinese are read; other languages get no finding. It is a warning where the model is sure or the skill has
parameters or code, unless the instructions go on to use the description's words. The rest is advice, as it is for a skill that no model can pick or that is retired. See [how well it does](../figures.md#descriptions).

A description in a manifest and one in SKILL.md are each judged where they stand. If only one is vague, a quick fix copies
the other over it.`,
  bad: describedAs('A powerful, intelligent assistant for all your needs.'),
  good: describedAs('Plans the pruning of a rose bush. Use when a gardener asks where to cut.'),
  *checkSkill(skill) {
    for (const description of descriptionsOf(skill)) {
      const vagueness = vaguenessIn(description);
      if (!vagueness) continue;
      const { kind, start, end, isBeyondDoubt } = vagueness;
      const { field, text } = description;
      // After a colon, what was taken for an exclusion may be the rest of the claim.
      const isReadWhole = kind !== undefined || !/[:：]\s*$/.test(description.positive);
      const isSure =
        ((isBeyondDoubt && isReadWhole) || hasCallableManifest(skill)) && !namesItsSubject(skill, description);
      yield {
        message: kind
          ? MESSAGES[kind]()
          : t('An agent could not tell from this which requests belong here. Say what the skill does, and to what.'),
        location: end > start ? field.find(text.slice(start, end).trim()) : field.location,
        severity: isMeantToBePicked(skill) && isSure ? 'warning' : 'info',
        fixes: [copyFix(skill, description), outlineFix(skill, description)].filter((fix) => fix !== undefined),
      };
    }
  },
};

/** The model takes an abstract subject for empty words. Those of a draft or a slogan do not come back in the instructions. */
function namesItsSubject({ instructions }: Skill, { text, positive }: Description): boolean {
  const termsOf = (each: string): Set<string> => new Set(wordsIn(each).map(({ term }) => term));
  const [own, used] = [termsOf(positive), termsOf(instructions?.body.replaceAll(text, '') ?? '')];
  const shared = [...own].filter((term) => used.has(term)).length;
  return shared >= FEWEST_SUBJECT_WORDS && shared * 2 > own.size;
}

function copyFix(skill: Skill, vague: Description): Fix | undefined {
  const better = descriptionsOf(skill).find((description) => !vaguenessIn(description));
  if (!better) return undefined;
  const title =
    better === descriptionOf(skill) ? t("Use the manifest's description here") : t("Use SKILL.md's description here");
  return { title, safe: false, edits: [setValue(vague.field, better.text)] };
}
