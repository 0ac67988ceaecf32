import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import type { SyntaxFault } from '../../base/yaml/parse';
import type { Instructions } from '../../library/instructions';
import { hasForeignManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import { FAULTS, grade, type Reactions } from '../hosts/reactions';
import { namedHosts, targetHosts } from '../hosts/targets';
import { reactionsToFaults, repeatedKey } from '../hosts/yaml-readers';
import type { Rule } from '../rule';

const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r\x85]/u;
const TAB_AFTER_KEY = /^[\w-]+: *\t/m;
const TAG_AFTER_KEY = /^[\w-]+: +!(?=[^\s!])/m;

export const yamlSyntax: Rule = {
  name: 'yaml-syntax',
  severity: 'error',
  summary: 'A manifest or front matter is not valid YAML.',
  reason: `A host that cannot parse the fields skips the skill, or loads it with no description, so that it never fires.
The usual causes are \`: \` inside an unquoted value, a tab, and full-width punctuation. Each host repairs other faults
of a front matter, and Copilot CLI none, so these are graded by your [target hosts](../hosts.md). A repeated
key in [another loader's manifest](manifest-schema.md) is a warning.`,
  bad: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: Plans a firing in two stages: ramp and soak.\n',
  },
  good: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: "Plans a firing in two stages: ramp and soak."\n',
  },
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const { manifest, instructions } = skill;
    for (const fault of manifest && !manifest.source.fault && !skill.registration ? manifest.faults : []) {
      // Most loaders take the last of a repeated key, and no host reads such a manifest.
      const isTaken = manifest && hasForeignManifest(skill) && repeatedKey(manifest, fault) !== undefined;
      yield isTaken ? { ...fault, severity: 'warning' } : fault;
    }
    if (!instructions?.frontMatter) return;
    const { faults } = instructions.frontMatter;
    if (faults.length === 0) return yield* characterProblems(skill, instructions);
    const reactions = reactionsToFaults(instructions, targetHosts(skill));
    for (const fault of faults) yield gradeByHost(skill, reactions, fault);
  },
};

function gradeByHost(skill: Skill, reactions: Reactions, fault: SyntaxFault): Problem {
  const isNamed = namedHosts(skill).length > 0;
  // Most hosts refuse such a skill, and one with a manifest cannot be run.
  if (!fault.unquoted && (!isNamed || skill.manifest)) return fault;
  const [graded] = grade(skill, reactions, fault);
  if (graded) return graded;
  const repaired = t('Your target hosts repair this, but a strict YAML reader refuses the skill.');
  const unchecked = fault.unquoted ? [] : [t('Most other checks of this skill wait until it is mended.')];
  return { ...fault, severity: 'info', message: [fault.message, repaired, ...unchecked].join(' ') };
}

/** What our parser takes, and some hosts' parsers do not. */
function* characterProblems(skill: Skill, { source: { path, text }, closing }: Instructions): Generator<Problem> {
  const head = text.slice(0, closing?.start);
  const find = (pattern: RegExp): Location | undefined => {
    const match = pattern.exec(head);
    const end = match ? match.index + match[0].length : 0;
    return match ? { path, start: end - 1, end } : undefined;
  };
  const [control, tab, tag] = [CONTROL_CHARACTER, TAB_AFTER_KEY, TAG_AFTER_KEY].map(find);
  if (control)
    yield* grade(skill, FAULTS.controlCharacter, {
      message: t('This is an invisible control character, which YAML does not allow. Remove it.'),
      location: control,
      fixes: [{ title: t('Remove the character'), safe: false, edits: [replace(control, '')] }],
    });
  if (tab)
    yield* grade(skill, FAULTS.tabAsSpace, {
      message: t('A tab follows the colon. Use a space.'),
      location: tab,
      fixes: [{ title: t('Use a space'), safe: true, edits: [replace(tab, ' ')] }],
    });
  if (tag)
    yield* grade(skill, FAULTS.unknownTag, {
      message: t('This value starts with a character that has a meaning in YAML. Put the whole value in quotes.'),
      location: tag,
    });
}
