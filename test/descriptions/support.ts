import { stringify } from 'yaml';
import { rankSkills } from '../../server/src/descriptions/ranking/rank';
import { candidatesOf } from '../../server/src/library/overview';
import { memoryWorkspace, type Files } from '../support/library';

export function page(name: string, description: string, fields: object = {}, body = ''): Files {
  return { [`skills/${name}/SKILL.md`]: `---\n${stringify({ name, description, ...fields })}---\n${body}` };
}

export function manifest(name: string, description: string, fields: object = {}, body = '# Skill\n'): Files {
  return {
    [`skills/${name}/manifest.yaml`]: stringify({ name, description, ...fields }),
    [`skills/${name}/SKILL.md`]: body,
  };
}

export function examples(name: string, ...items: object[]): Files {
  return { [`skills/${name}/examples/cases.yaml`]: stringify(items) };
}

export const TRACK = 'Track a parcel by its tracking number and report the delivery status.';

export const SHOP: Files = {
  ...page('track-parcel', TRACK),
  ...page('refund-order', 'Refund a paid order to the credit card that paid for it.'),
  ...page('forecast-weather', 'Forecast rain, wind and temperature for a city.'),
};

export function open(files: Files) {
  const workspace = memoryWorkspace(files);
  const library = workspace.libraries[0]!;
  return {
    workspace,
    library,
    skill: (name: string) => library.current(name)!,
    rank: (question: string) => rankSkills(question, candidatesOf(library)),
    names: (question: string) => rankSkills(question, candidatesOf(library)).map(({ skill }) => skill),
  };
}
