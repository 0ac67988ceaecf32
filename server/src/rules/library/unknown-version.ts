import { nearMiss } from '../../base/names';
import type { Problem } from '../../base/problem';
import { ownValidator } from '../../base/schema/own-validators';
import type { Field } from '../../base/yaml/field';
import type { Library } from '../../library/library';
import { missingVersion, unreadPins } from '../../library/pins';
import type { Rule } from '../rule';
import { skillManifests, type Files } from '../samples';
import { misspeltSkill } from './unknown-dependency';

const library = (pin: string): Files => ({
  'skillwright.yaml': `versions:\n  find_tides: ${pin}\n`,
  ...skillManifests({ find_tides: 'version: 2.0.0' }),
});

export const unknownVersion: Rule = {
  name: 'unknown-version',
  severity: 'error',
  summary: 'skillwright.yaml asks for a version that is not in the library.',
  reason:
    'Calls of a skill whose [pinned version](../serving.md#versions) is missing are refused, and so are calls of the skills that depend on it. A missing candidate gets no calls. Calls are refused too where a skill has several versions and a pin for it is not read, because of a mistyped name or file name.',
  bad: library('1.4.0'),
  good: library('2.0.0'),
  *checkLibrary(library) {
    const roots = [...new Set(library.skills.map(({ config }) => config.file))].flatMap(
      (file) => (file?.isBroken ? undefined : file?.root) ?? [],
    );
    const choices = roots.flatMap((root) => root.get('versions')?.children() ?? []);
    const problems = choices.flatMap((choice) => [...problemsOf(choice, library)]);
    yield* problems;
    // One cause, one finding: `invalid-config` reports what breaks the schema.
    if (problems.length > 0 || roots.some(({ value }) => !ownValidator('config')(value))) return;
    for (const name of new Set(library.skills.map((skill) => skill.name))) yield* unreadPins(name, library);
  },
};

function* problemsOf(choice: Field, library: Library): Iterable<Problem> {
  const name = String(choice.key);
  const namesakes = library.named(name);
  if (namesakes.length === 0) {
    // The file may serve other libraries too, so only a slip is reported.
    const names = library.skills.map((skill) => skill.name);
    const meant = nearMiss(name, names);
    const location = choice.keyLocation;
    if (meant) yield misspeltSkill(name, meant, location);
    return;
  }
  if (namesakes.some(({ isBroken }) => isBroken)) return;
  for (const field of [choice, choice.get('pin'), choice.get('candidate')]) {
    const message = typeof field?.value === 'string' && missingVersion(name, field.value, library);
    if (field && message) yield { message, location: field.location };
  }
}
