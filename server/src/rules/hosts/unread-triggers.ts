import { t } from '@vscode/l10n';
import type { Fix } from '../../base/problem';
import { setValue } from '../../base/yaml/edit';
import type { Field } from '../../base/yaml/field';
import { hasChinese } from '../../descriptions/chinese';
import { isDetailed, splitDescriptionOf, statesTrigger } from '../../descriptions/claims';
import { termsIn } from '../../descriptions/ranking/terms';
import { isModelInvocable } from '../../library/overview';
import type { Skill } from '../../library/skill';
import { basename } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { frontMatterFields, misspeltFields } from './front-matter-keys';
import { VALIDATORS } from './reactions';
import { hostField, isOnlyPage, namedHosts } from './targets';

const TRIGGER_KEY = /^(?:triggers?|trigger[-_](?:phrases|words|keywords)|keywords|when_to_use)$/;
const description = 'Tables of high and low water for each port.';

export const unreadTriggers: Rule = {
  name: 'unread-triggers',
  severity: 'warning',
  summary: 'When to use the skill is said only under a key that the model is never shown.',
  reason: `A model chooses a skill by its name and description. Claude Code adds \`when_to_use\`; no other agent that was run does,
and none shows \`triggers\` or \`keywords\`. Say it in the description. \`when_to_use\` and \`trigger_keywords\`, which
\`serve\` reads, are reported only where [hosts](../hosts.md) are named. It is a warning where half of the triggers share no word with the
name and a description of under 30 words. The rest is advice, as are \`keywords\`, which are often tags for a catalogue.`,
  bad: skillPage({ description, fields: 'triggers:\n  - when is high tide' }),
  good: skillPage({ description: `${description} Use when asked when high tide is.` }),
  checkSkill(skill) {
    const field = frontMatterFields(skill).find((each) => isUnreadTrigger(skill, each));
    const described = field && hostField(skill, 'description');
    if (!field || !described?.text?.trim() || !isModelInvocable(skill) || isOnlyPage(skill)) return [];
    const { positive } = splitDescriptionOf(skill);
    if (statesTrigger(positive)) return [];
    const whenToUse = hostField(skill, 'when_to_use');
    if (whenToUse && !isUnreadTrigger(skill, whenToUse)) return [];
    const message =
      field.key === 'when_to_use'
        ? t('Only Claude Code shows when_to_use to the model. Say in the description when to use the skill.')
        : t(
            'The model is never shown {0}, and the description does not say when to use the skill. Move the triggers into the description.',
            String(field.key),
          );
    const severity =
      isDetailed(positive) || field.key === 'keywords' || !areHalfLost(field, `${skill.name} ${positive}`)
        ? 'info'
        : 'warning';
    return [{ message, severity, location: field.keyLocation, fixes: addTo(described, field) }];
  },
};

function isUnreadTrigger(skill: Skill, field: Field): boolean {
  if (!TRIGGER_KEY.test(String(field.key)) || misspeltFields(skill).some((slip) => slip.field === field)) return false;
  // A slash command is typed by a person, and needs no model to choose it.
  const phrases = field
    .descendants()
    .flatMap(({ value }) => (typeof value === 'string' && /^\s*[^\s/]/.test(value) ? value : []));
  if (phrases.every((phrase) => isTheName(skill, phrase))) return false;
  const agents = namedHosts(skill).filter((host) => !VALIDATORS.includes(host));
  if (field.key === 'when_to_use') return agents.some((host) => host !== 'claude-code');
  return agents.length > 0 || (field.key !== 'trigger_keywords' && !skill.manifest);
}

/** A model finds its way from one shared word, so a trigger is lost only if it has none. */
function areHalfLost(triggers: Field, shown: string): boolean {
  const said = termsIn(shown);
  const phrases = triggers.descendants().flatMap(({ text }) => text?.split(/[,，、|\n]/) ?? []);
  const terms = phrases.map((phrase) => [...termsIn(phrase)]).filter(({ length }) => length > 0);
  const lost = terms.filter((each) => !each.some((term) => said.has(term)));
  // A single word may be another tool's setting.
  return lost.flat().length > 1 && lost.length * 2 >= terms.length;
}

/** The model is shown the name. */
function isTheName({ name, folder }: Skill, phrase: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return [name, basename(folder)].some((each) => bare(each) === bare(phrase));
}

function addTo(described: Field, triggers: Field): Fix[] {
  const [text, phrases] = [described.text?.trim() ?? '', triggers.texts()];
  if (phrases.length === 0) return [];
  const quoted = phrases.map((phrase) => `"${phrase.trim()}"`);
  // It is written for a model, so it follows the description's language and not the editor's.
  const sentence = hasChinese(text)
    ? `当用户提到${quoted.join('、')}时使用。`
    : `Use when the user says ${quoted.join(', ')}.`;
  const added = triggers.key === 'when_to_use' ? phrases.join(' ').trim() : sentence;
  return [{ title: t('Add them to the description'), safe: false, edits: [setValue(described, `${text} ${added}`)] }];
}
