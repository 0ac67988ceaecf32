import { t } from '@vscode/l10n';
import type { VaguenessKind } from '../../descriptions/vagueness/phrases';
import { namesSubject } from '../../descriptions/vagueness/vagueness';
import { isModelInvocable } from '../../library/overview';
import type { Rule } from '../rule';
import { describedAs, descriptionOf, vaguenessOf } from './described';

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

export const vagueDescription: Rule = {
  name: 'vague-description',
  severity: 'warning',
  summary: 'From the description alone, an agent could not tell which requests belong to the skill.',
  reason: `The description is all that an agent sees when it picks a skill. The rule sets aside the words that would fit
any skill, and asks whether anything specific is left. Short and concrete is fine ("Rotates PDF pages"), and so is praise
beside a real task.

The finding names the kind of vagueness: a placeholder, a note about the skill, a persona, a claim to everything,
advertising copy, an abstract trigger, a restated name, a manner of working, abstract filler or generic words. English and
Chinese are read; other languages get no finding. It is only advice for a skill that no model can pick, and where
three words or so still name a subject, unless it is a placeholder or claims everything. See [how well it does](../evaluation.md).`,
  bad: describedAs('A powerful, intelligent assistant for all your needs.'),
  good: describedAs('Plans the pruning of a rose bush. Use when a gardener asks where to cut.'),
  *checkSkill(skill) {
    const description = descriptionOf(skill);
    const vagueness = vaguenessOf(skill);
    if (!description || !vagueness) return;
    const { kind, start, end } = vagueness;
    const { field, text, positive } = description;
    const mayBeFound = kind !== 'placeholder' && kind !== 'everything' && namesSubject(positive);
    yield {
      message: MESSAGES[kind](),
      location: end > start ? field.find(text.slice(start, end)) : field.location,
      severity: isModelInvocable(skill) && !mayBeFound ? 'warning' : 'info',
    };
  },
};
