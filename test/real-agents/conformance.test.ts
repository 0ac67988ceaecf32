// Holds `check`, and the table in docs/reference/hosts.md, to what each host does with each form of SKILL.md.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { HOST_FOLDERS, type Host } from '../../server/src/library/hosts';
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { HOST_RULES } from '../../server/src/rules/hosts/rules';
import { temporaryFolder } from '../support/library';
import { checkFor } from './check-for';
import { CONTROLS, FORMS, writeForm, type WrittenForm } from './forms';
import { skillsFolderOf, startIn, type Entry } from './listing';
import { plant } from './users';

/** What can become of a form, in the words of the docs, and what `check` must then give. Advice counts as nothing. */
const SEVERITIES = {
  '': 'nothing',
  no: 'error',
  cut: 'warning',
  blank: 'warning',
  shown: 'warning',
  both: 'warning',
};
type Outcome = keyof typeof SEVERITIES;

/** The rules about loading. The rest judge the wording, and must only give no error. */
const LOADING_RULES = [...HOST_RULES.map(({ name }) => name), 'yaml-syntax', 'folder-name', 'duplicate-name'];
/** `check` cannot read these, and what it has not read must not pass, whatever the host makes of it. */
const UNREADABLE = ['utf-16', 'latin-1-body'];
/** skill-creator lets these through, but the documentation of the upload forbids them. */
const FORBIDDEN_BY_UPLOAD = ['empty-name', 'empty-description'];
const DOCS_COLUMNS: Host[] = [...AGENT_NAMES, 'agent-skills', 'claude-upload'];
const PLACES = Object.keys(HOST_FOLDERS);

test.each(AGENT_NAMES)('check agrees with %s on every form', async (host) => {
  const { project, forms } = projectFor(host);
  for (const place of PLACES) {
    const name = `place-${place.slice(1)}`;
    plant(project, {
      [`${place}/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: In ${place}\n---\nGo.\n`,
    });
  }
  const { listing, commands } = await startIn(project, host, { isUnlimited: true });
  const outcomes = forms.map((form) => outcomeIn(listing, commands, form, host));
  expectDocumented(host, forms, outcomes);
  expect.soft(await severitiesFor(host, project, forms)).toEqual(expectedFor(host, forms, outcomes));

  const nameOf = (form: string) => listing.find(({ description }) => description.includes(`Opens_${form}_`))?.name;
  const names = ['unlike-folder', 'space', 'name-with-colon'].map(nameOf);
  const places = PLACES.filter((place) => listing.some(({ description }) => description === `In ${place}`));
  // Copilot CLI looks for `.copilot` only in the home folder.
  const meant = PLACES.filter((place) => place !== '.copilot' && HOST_FOLDERS[place].includes(host));
  expect(places).toEqual(expect.arrayContaining(meant));
  expect(docsRow(host)).toEqual([names, places].map((cell) => cell.map((each) => `\`${each}\``).join(', ')));
});

test('check agrees with skills-ref on every form', () =>
  expectAgreement('agent-skills', 'import skills_ref; accepts = lambda path: not skills_ref.validate(path)'));

test.skipIf(!existsSync('/opt/skill-creator'))("check agrees with skill-creator's validator on every form", () =>
  expectAgreement('claude-upload', 'import quick_validate as q; accepts = lambda path: q.validate_skill(path)[0]'),
);

function projectFor(host: Host) {
  const project = temporaryFolder();
  return { project, forms: Object.keys(FORMS).map((name) => writeForm(`${project}/${skillsFolderOf(host)}`, name)) };
}

function outcomeIn(listing: Entry[], commands: Entry[], form: WrittenForm, host: Host): Outcome {
  const { folders, opens, closes, hiddenFrom } = form;
  const isOwn = ({ name, description }: Entry) => description.includes(opens) || name === basename(folders[0]);
  const entries = listing.filter(isOwn);
  if (hiddenFrom?.test(host)) return entries.length > 0 ? 'shown' : commands.some(isOwn) ? '' : 'no';
  if (entries.length < folders.length) return 'no';
  if (entries.length > 1) return 'both';
  const [{ name, description }] = entries;
  // Where it finds no fields, Claude Code shows the first line of what it takes for the body.
  if (!name || !description.includes(opens) || description.startsWith('---')) return 'blank';
  return description.includes(closes) ? '' : 'cut';
}

/** A validator shows a model nothing, so only its refusals are held against `check`. */
async function expectAgreement(host: Host, definition: string) {
  const { project, forms: all } = projectFor(host);
  // A validator judges one folder, and knows nothing of its neighbours.
  const forms = all.filter(({ folders }) => folders.length === 1);
  const program = `${definition}
import pathlib, sys
for folder in sys.argv[1:]:
    try: print(accepts(pathlib.Path(folder)))
    except Exception: print(False)`;
  const folders = forms.map((form) => `${project}/${skillsFolderOf(host)}/${form.folders[0]}`);
  const env = { ...process.env, PYTHONPATH: '/opt/validators:/opt/skill-creator/scripts' };
  const verdicts = execFileSync('python3', ['-c', program, ...folders], { env, encoding: 'utf8' }).split('\n');
  const outcomes = forms.map((_, index): Outcome => (verdicts[index] === 'True' ? '' : 'no'));
  expectDocumented(host, forms, outcomes);
  const severities = await severitiesFor(host, project, forms);
  for (const name in severities) if (severities[name] === 'warning') severities[name] = 'nothing';
  expect(severities).toEqual(expectedFor(host, forms, outcomes));
}

async function severitiesFor(host: Host, project: string, forms: WrittenForm[]) {
  const findings = await checkFor(host, project);
  const severityOf = ({ folders }: WrittenForm) => {
    const own = findings.filter(({ file }) =>
      folders.some((each) => file.startsWith(`${skillsFolderOf(host)}/${each}/`)),
    );
    if (own.some(({ severity }) => severity === 'error')) return 'error';
    return own.some(({ rule }) => LOADING_RULES.includes(rule)) ? 'warning' : 'nothing';
  };
  return Object.fromEntries(forms.map((form) => [form.name, severityOf(form)]));
}

function expectedFor(host: Host, forms: WrittenForm[], outcomes: Outcome[]) {
  const errors = [...UNREADABLE, ...(host === 'claude-upload' ? FORBIDDEN_BY_UPLOAD : [])];
  return Object.fromEntries(
    forms.map(({ name }, index) => [name, errors.includes(name) ? 'error' : SEVERITIES[outcomes[index]]]),
  );
}

/** The cells of the docs' tables, row by row. */
const DOCS = Array.from(readFileSync('docs/reference/hosts.md', 'utf8').matchAll(/^\|(.*)\|$/gm), ([, row]) =>
  row.split('|').map((cell) => cell.trim()),
);

const docsRow = (host: Host) => DOCS.find(([first]) => first === `\`${host}\``)?.slice(2);

function expectDocumented(host: Host, forms: WrittenForm[], outcomes: Outcome[]) {
  const observed = Object.fromEntries(forms.map(({ name }, index) => [name, outcomes[index]]));
  expect(CONTROLS.map((name) => observed[name])).toEqual(['', '']);
  const rows = DOCS.filter((row) => row.length === DOCS_COLUMNS.length + 1);
  const documented = forms.map(({ name }) => {
    const row = rows.find(([names]) => names.split(', ').includes(name));
    return [name, row?.[DOCS_COLUMNS.indexOf(host) + 1] ?? ''];
  });
  expect.soft(Object.fromEntries(documented), 'docs/reference/hosts.md').toEqual(observed);
}
