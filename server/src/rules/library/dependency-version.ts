import { t } from '@vscode/l10n';
import { setValue } from '../../base/yaml/edit';
import { dependenciesOf, semver } from '../../library/library';
import type { Rule } from '../rule';
import { skillManifests, type Files } from '../samples';

const library = (range: string): Files =>
  skillManifests({ plan_passage: `depends_on: [find_tides@${range}]`, find_tides: 'version: 2.0.0' });

export const dependencyVersion: Rule = {
  name: 'dependency-version',
  severity: 'error',
  summary: 'No version of a dependency is in the range that is asked for.',
  reason:
    'The skill cannot run. Check that it works with the version that is there and widen the range, or keep the old version beside the new.',
  bad: library('^1.2.0'),
  good: library('^2.0.0'),
  *checkAmongNeighbours(skill, library) {
    for (const dependency of dependenciesOf(skill)) {
      const { name, range, field } = dependency;
      const current = range && !library.resolve(dependency) ? library.current(name) : undefined;
      if (!range || !current || current.isBroken) continue;
      const { version } = current;
      const widened = `${name}@^${version}`;
      yield {
        message: !semver().validRange(range)
          ? t('{0} is not a version range. Write one such as ^1.2.0.', range)
          : version
            ? t('{0} is at version {1}, which is not in the range {2}.', name, version, range)
            : t('{0} has no version, so it cannot be in the range {1}. Give it one.', name, range),
        location: field.location,
        related: [{ message: name, location: current.field('version')?.location ?? current.location }],
        fixes: version ? [{ title: t('Change to {0}', widened), safe: false, edits: [setValue(field, widened)] }] : [],
      };
    }
  },
};
