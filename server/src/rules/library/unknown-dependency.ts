import { t } from '@vscode/l10n';
import { changeTo, type Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { dependenciesOf, type Library } from '../../library/library';
import { hasForeignManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import { basename } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillManifests } from '../samples';
import { severityOfUnmountable } from './dependency-graph';

export const unknownDependency: Rule = {
  name: 'unknown-dependency',
  severity: 'error',
  summary: 'A dependency is not a skill of this library.',
  reason: `The skill cannot run, because there is nothing to mount in \`context.skills\`. Packages do not belong in a manifest's list.
A skill with no manifest, parameters or code mounts nothing, and gets advice unless the name is a slip.`,
  bad: skillManifests({ plan_passage: 'depends_on: [find_tide]', find_tides: '' }),
  good: skillManifests({ plan_passage: 'depends_on: [find_tides]', find_tides: '' }),
  *checkAmongNeighbours(skill, library) {
    // Another loader lists packages under `dependencies`.
    if (hasForeignManifest(skill) && !skill.field('depends_on')) return;
    for (const { name, field } of dependenciesOf(skill)) {
      // Or the files that other skills make.
      if (hasForeignManifest(skill) && /\.[a-z]+$/.test(name)) continue;
      if (library.named(name).length > 0 || manifestProblems(skill).some(({ key }) => key === field.key)) continue;
      const meant = library.likelyName(name, skill);
      const location = field.find(name);
      yield meant
        ? misspeltSkill(name, meant, location)
        : { message: absence(name, library), location, severity: severityOfUnmountable(skill) };
    }
  },
};

export function misspeltSkill(name: string, meant: string, location: Location): Problem {
  const message = t('This library has no skill {0}. Did you mean {1}?', name, meant);
  return { message, location, fixes: [changeTo(location, meant)] };
}

function absence(name: string, library: Library): string {
  if (/[，、]/.test(name))
    return t('The full-width comma (，) does not separate items, so this is one item. Use an ordinary comma.');
  const isPlainFolder = !library.registry() && !library.metaSchema() && library.skills[0]?.collection === library.root;
  return isPlainFolder && basename(library.root) !== 'skills'
    ? t(
        'There is no skill {0} beside this one. Add it, or remove the dependency. Skills in different folders form one library only under a folder named skills.',
        name,
      )
    : t('This library has no skill {0}. Add it, or remove the dependency.', name);
}
