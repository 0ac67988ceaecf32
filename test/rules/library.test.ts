import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Library } from '../../server/src/library/library';
import { instructionsFor, overviewTokens } from '../../server/src/library/overview';
import { graphNodeOf } from '../../server/src/rules/library/dependency-graph';
import { skillPage } from '../../server/src/rules/samples';
import { findings, memoryWorkspace, type Files } from '../support/library';
import { afterFix, DESCRIPTION, faults, manifest, marks, page, pageText, under } from './fixtures';
import { severities, SKILL, withBody } from './tides';

/** Skill name to its further fields. */
const skills = (fields: Record<string, string>): Files =>
  Object.fromEntries(
    Object.entries(fields).map(([name, more]) => [
      `skills/${name}/manifest.yaml`,
      `name: ${name}\ndescription: Use when asked for ${name}.\n${more}\n`,
    ]),
  );
const CALLED = 'parameters: { port: { type: string } }\n';
const filesOf = (files: Files, rule: string) => findings(files, rule).map(({ file }) => file.split('/').at(-2));

describe('duplicate-name', () => {
  test('sits on the copy alone, as its only finding', () => {
    const files = { ...page(), 'skills/mow-lawn/SKILL.md': pageText() };
    expect(faults(files)).toEqual(['duplicate-name']);
    expect(filesOf(files, 'duplicate-name')).toEqual(['mow-lawn']);
    expect(marks(afterFix(files, 'duplicate-name'), 'duplicate-name')).toEqual([]);
  });

  test('sits on both where their claims are equal', () => {
    const files = {
      ...manifest('timeout: 5', 'prune', 'skills/a/prune'),
      ...manifest('timeout: 5', 'prune', 'skills/b/prune'),
    };
    expect(marks(files, 'duplicate-name')).toEqual(['warning: prune', 'warning: prune']);
  });

  test.each<[string, Files]>([
    ['several hosts', { ...page(), ...under('.claude', page()), ...under('.agents', page()) }],
    ['separate libraries', { ...under('north', page()), ...under('south', page()) }],
    [
      'versions',
      { ...manifest('version: 1.0.0'), ...manifest('version: 2.0.0', 'prune_trees', 'skills/prune_trees@2.0.0') },
    ],
  ])('%s do not compete', (_, files) => {
    expect(faults(files)).toEqual([]);
  });
});

test('overlapping skills are reported until each points at the other', () => {
  const pair = (first: string, second: string) => ({
    ...page({ description: DESCRIPTION + first }),
    'skills/trim-trees/SKILL.md': pageText({ name: 'trim-trees', description: DESCRIPTION + second }),
  });
  const rule = 'overlapping-skills';
  expect(findings(pair('', ''), rule).map(({ related }) => related?.[0]?.location.path.split('/').at(-2))).toEqual([
    'trim-trees',
    'prune-trees',
  ]);
  expect(filesOf(pair(' In summer use trim-trees.', ''), rule)).toEqual(['trim-trees']);
  expect(filesOf(pair(' In summer use trim-trees.', ' In winter use prune-trees.'), rule)).toEqual([]);
});

test('a shared keyword, in a list or in text', () => {
  const files = skills({ prune: 'trigger_keywords: [Tree, saw]', graft: 'trigger_keywords: 嫁接，tree' });
  expect(marks(files, 'shared-keyword')).toEqual(['info: tree', 'info: Tree']);
});

describe('dependencies', () => {
  test('an unknown name is corrected, and keeps its range', () => {
    const files = skills({ plan: 'depends_on: [prunne@^1.0.0]', prune: 'version: 1.2.0' });
    expect(faults(files)).toEqual(['unknown-dependency']);
    expect(faults(afterFix(files, 'unknown-dependency'))).toEqual([]);
  });

  test('front matter lists packages', () => {
    expect(faults(page({ fields: 'dependencies: [pandas]' }))).toEqual([]);
  });

  test.each([
    ['^2.0.0', 'version: 1.2.0', 'not in the range'],
    ['newest', 'version: 1.2.0', 'not a version range'],
    ['^1.0.0', '', 'has no version'],
  ])('the range %s against %j', (range, version, reason) => {
    const files = skills({ plan: `depends_on: [prune@${range}]`, prune: version });
    expect(faults(files)).toEqual(['dependency-version']);
    expect(findings(files, 'dependency-version')[0]?.message).toContain(reason);
  });

  test('a cycle is reported on its members, and nothing else is', () => {
    const next = (name: string) => `kind: business\ndepends_on: [${name}]`;
    const files = skills({ a: next('b'), b: next('c'), c: next('d'), d: next('a'), top: 'depends_on: [a]' });
    expect(faults(files)).toEqual(Array(4).fill('dependency-cycle'));
    expect(findings(files, 'dependency-cycle')[0]?.message).toContain('a → b → c → d → a');
  });

  test('a chain may be two deep', () => {
    const files = skills({ a: `${CALLED}depends_on: [d, b]`, b: 'depends_on: [c]', c: 'depends_on: [d]', d: '' });
    expect(marks(files, 'dependency-depth')).toEqual(['warning: b']);
    expect(marks({ ...files, 'skillwright.yaml': 'limits: { dependency_depth: 3 }' }, 'dependency-depth')).toEqual([]);
  });

  test('business skills are not depended on', () => {
    const files = skills({
      a: `${CALLED}kind: business\ndepends_on: [b, c, d]`,
      b: 'kind: business',
      c: 'kind: tool',
      d: '',
    });
    expect(marks(files, 'business-dependency')).toEqual(['warning: b']);
  });

  test('the conventions are not pressed on a skill with neither parameters nor code', () => {
    const chain = {
      a: 'kind: tool\ndepends_on: [b]',
      b: 'kind: business\ndepends_on: [c]',
      c: 'depends_on: [d]',
      d: '',
    };
    expect(marks(skills(chain), 'dependency-depth')).toEqual([]);
    expect(marks(skills(chain), 'business-dependency')).toEqual(['info: b']);
    const reading = page({ fields: 'depends_on: [prune-trees, soil-science]' });
    expect(marks(reading, 'dependency-cycle')).toEqual(['info: prune-trees']);
    expect(marks(reading, 'unknown-dependency')).toEqual(['info: soil-science']);
  });

  test('skills share a component exactly when each reaches the other', () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 });
    const holds = fc.property(graphs, (edges) => {
      const fields = edges.map((targets, from) => [
        `s${from}`,
        `depends_on: [${targets.map((to) => `s${to}`).join()}]`,
      ]);
      const library = memoryWorkspace(skills(Object.fromEntries(fields))).libraries[0]!;
      const reach = edges.map((_, from) => new Set([from]));
      for (const reached of reach) for (const at of reached) for (const to of edges[at]!) reached.add(to);
      const components = library.skills.map((skill) => graphNodeOf(skill, library).component);
      expect(components.map((a) => components.map((b) => a === b))).toEqual(
        reach.map((from, a) => reach.map((back, b) => from.has(b) && back.has(a))),
      );
    });
    fc.assert(holds, { seed: 3 });
  });

  test('a chain of any length fits the stack', () => {
    const [model] = memoryWorkspace(manifest()).skills;
    const chain = Array.from({ length: 20_000 }, (_, index) => ({ ...model!, name: String(index) }));
    const library = new Library('/', chain, model!.files);
    library.dependenciesOf = ({ name }) => [...library.named(String(Number(name) + 1))];
    expect(graphNodeOf(chain[0]!, library).depth).toBe(19_999);
  });
});

describe('meta-schema.json', () => {
  const schema = { required: ['name', 'owner'], properties: { timeout: { type: 'number', maximum: 10 } } };
  const library = (fields: string) => ({ ...manifest(fields), 'meta-schema.json': JSON.stringify(schema) });

  test('applies to manifests only', () => {
    expect(marks({ ...library('timeout: 20'), ...page() }, 'meta-schema')).toEqual([
      'error: name: prune_trees',
      'error: 20',
    ]);
  });

  test('does not repeat manifest-schema', () => {
    expect(faults(library('owner: Ada\ntimeout: soon'))).toEqual(['manifest-schema']);
  });

  test.each(['{ "required": [', '{ "type": "thing" }'])('is itself reported, once, for %s', (text) => {
    const files = { ...skills({ a: '', b: '' }), 'meta-schema.json': text };
    expect(findings(files, 'meta-schema').map(({ file }) => file)).toEqual(['meta-schema.json']);
  });
});

describe('registry.json', () => {
  const library = skills({ prune: 'version: 1.1.0', graft: '' });
  const registry = (entries: object[]) => JSON.stringify({ owner: 'Ada', skills: entries }, null, 4);

  test('is synced, with its own keys and layout', () => {
    const stale = [{ name: 'prune', path: 'old/prune', version: '1.0.0', team: 'north' }, { name: 'mow' }];
    const files = { ...library, 'registry.json': registry(stale) };
    expect(findings(files, 'stale-registry').map(({ underlined }) => underlined)).toEqual([
      '"old/prune"',
      '"1.0.0"',
      '"mow"',
      '"skills"',
    ]);
    expect(afterFix(files, 'stale-registry')['registry.json']).toBe(
      registry([
        { name: 'prune', path: 'skills/prune', version: '1.1.0', team: 'north' },
        { name: 'graft', path: 'skills/graft', description: 'Use when asked for graft.' },
      ]),
    );
  });

  test.each([
    registry([
      { name: 'prune', path: './skills/prune/' },
      { name: 'graft', path: 'graft/manifest.yaml' },
    ]),
    registry([
      { id: 'prune', name: 'Tree Pruner', path: 'skills/prune' },
      { slug: 'graft', name: 'Grafting Guide' },
    ]),
    '{ "items": [{ "name": "button" }] }',
  ])('is in step, or not ours, case %#', (text) => {
    expect(marks({ ...library, 'registry.json': text }, 'stale-registry')).toEqual([]);
  });
});

describe('the overview', () => {
  const library = (count: number, fields = ''): Files =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [
        `skills/s${index}/SKILL.md`,
        pageText({ name: `s${index}`, description: 'w'.repeat(420 + 4 * index), fields }),
      ]),
    );

  test('over its budget: one warning, and advice on the five costliest', () => {
    expect(marks({ ...library(40), 'skillwright.yaml': '' }, 'overview-budget')).toEqual(['warning: s39']);
    expect(marks(library(40), 'overview-budget')).toEqual(['info: s39']);
    expect(filesOf(library(40), 'costly-description')).toEqual(['s39', 's38', 's37', 's36', 's35']);
  });

  test('within it, a long description is no finding', () => {
    expect([...marks(library(10), 'overview-budget'), ...marks(library(10), 'costly-description')]).toEqual([]);
  });

  test("a host's own budget", () => {
    expect(findings(under('.github', library(26)), 'overview-budget')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('Copilot CLI will cut') },
    ]);
    expect(marks(library(26), 'overview-budget')).toEqual(['info: s25']);
    expect(marks(under('.gemini', library(26)), 'overview-budget')).toEqual([]);
  });

  test('skills that only a person invokes cost nothing', () => {
    expect(marks(library(40, 'disable-model-invocation: true'), 'overview-budget')).toEqual([]);
  });
});

test('a dependency in another category folder says how to join the two', () => {
  const files = { 'business/refund/manifest.yaml': 'name: refund\ndescription: Refunds.\ndepends_on: [query]' };
  expect(findings(files, 'unknown-dependency')).toMatchObject([
    { message: expect.stringMatching(/folder named skills/) },
  ]);
});

describe('unknown-version', () => {
  const pinned = (choice: string): Files => ({
    ...skills({ mow_lawn: 'version: 1.0.0' }),
    'skillwright.yaml': `versions:\n  ${choice}\n`,
  });

  test.each([
    ['mow_lawn: 1.0.1', ['error: 1.0.1']],
    ['mow_lawn: { pin: 1.0.0, candidate: 2.0.0 }', ['error: 2.0.0']],
    ['mow_lwan: 1.0.0', ['error: mow_lwan']],
    ['mow_lawn: 1.0.0', []],
    ['skill_of_another_library: 1.0.0', []],
  ])('%s', (choice, marked) => {
    expect(marks(pinned(choice), 'unknown-version')).toEqual(marked);
  });
});

test('overview-budget fires exactly when the server would leave a skill out', () => {
  const files = skills(Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`mow_lawn_${n}`, ''])));
  const all = memoryWorkspace(files).skills;
  const needed = overviewTokens(all);
  const outcomes = [needed, needed - 1].map((budget) => ({
    isReported:
      findings({ ...files, 'skillwright.yaml': `limits: { overview_tokens: ${budget} }` }, 'overview-budget').length >
      0,
    isWhole: all.every(({ name }) => instructionsFor(all, budget).includes(`- ${name}:`)),
  }));
  expect(outcomes).toEqual([
    { isReported: false, isWhole: true },
    { isReported: true, isWhole: false },
  ]);
});

test.each([
  ['reply-all', 'info'],
  ['answer', 'warning'],
])('twins named reply and %s get %s', (name, severity) => {
  const rest = 'to a message from the harbour office, and keeps its thread. Use when a skipper gets harbour mail.';
  const files = {
    'skills/reply/SKILL.md': pageText({ name: 'reply', description: `Reply ${rest}` }),
    [`skills/${name}/SKILL.md`]: pageText({ name, description: `Reply-all ${rest}` }),
  };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity }, { severity }]);
});

test('a name that two callable skills share is an error', () => {
  const text = 'name: tides\ndescription: Finds tides.\nparameters: { port: { type: string } }';
  const files = { 'skills/a/manifest.yaml': text, 'skills/b/manifest.yaml': `${text}\ntimeout: 5` };
  expect(findings(files, 'duplicate-name')).toMatchObject([{ severity: 'error' }, { severity: 'error' }]);
});

test.each([
  ['', 2],
  ['MOVED - ', 0],
])('like descriptions that open with %j give %i overlaps', (lead, count) => {
  const description = `${lead}Finds high and low water times for a harbour. Use when a sailor asks for the tide times.`;
  const files = {
    ...skillPage({ description }),
    ...skillPage({ path: 'skills/tides/SKILL.md', name: 'tides', description }),
  };
  expect(findings(files, 'overlapping-skills')).toHaveLength(count);
});

test.each<[string, Files, number]>([
  [
    'stale-registry',
    withBody('', {
      'registry.json': '{"skills": [{"name": "tide-times"}]}',
      ...skillPage({ path: `${SKILL}/neaps/SKILL.md`, name: 'neaps' }),
    }),
    0,
  ],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test('a translation inside its skill is no duplicate, and needs no name', () => {
  const files = {
    ...skillPage(),
    ...skillPage({ path: `${SKILL}/fr/SKILL.md` }),
    [`${SKILL}/de/SKILL.md`]: '---\ndescription: Findet Hochwasser.\n---\n',
  };
  expect([...findings(files, 'duplicate-name'), ...findings(files, 'missing-field')]).toEqual([]);
});

test('twins for two products get advice, if one names its product', () => {
  const twin = (name: string, product: string): Files =>
    skillPage({
      path: `skills/${name}/SKILL.md`,
      name,
      description: `Finds high and low water times for a harbour in ${product}. Use when a sailor asks for the tide times at a harbour.`,
    });
  const files = { ...twin('noaa-tides', 'NOAA'), ...twin('at-tides', 'Admiralty') };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity: 'info' }, { severity: 'info' }]);
});

test("a registry whose entries have no name and no path is another tool's", () => {
  expect(findings(withBody('', { 'registry.json': '{"skills": [{"id": "tides"}]}' }), 'stale-registry')).toEqual([]);
});

test('an overlap in a language that is not read gets advice', () => {
  const description = 'Находит время прилива и отлива для порта. Используй, когда моряк спрашивает о приливах.';
  const files = {
    ...skillPage({ description }),
    ...skillPage({ path: 'skills/tides/SKILL.md', name: 'tides', description }),
  };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity: 'info' }, { severity: 'info' }]);
});

test("our own budget is only advice in a host's folder, while the host's holds", () => {
  const description = 'Finds high and low water for a port, in metres or in feet. '.repeat(16);
  const files: Files = Object.assign(
    {},
    ...Array.from({ length: 24 }, (_, at) =>
      skillPage({ path: `.agents/skills/p${at}/SKILL.md`, name: `p${at}`, description }),
    ),
  );
  expect(findings(files, 'overview-budget')).toMatchObject([{ severity: 'info' }]);
  expect(findings({ ...files, 'skillwright.yaml': 'hosts: [codex]' }, 'overview-budget')).toMatchObject([
    { severity: 'warning' },
  ]);
});

test.each([
  ['', 'info'],
  ['Cut lower.', 'warning'],
])('a namesake in another category that adds %j gets %s', (added, severity) => {
  const files = { 'skills/a/prune-trees/SKILL.md': pageText(), 'skills/b/prune-trees/SKILL.md': pageText() + added };
  expect(findings(files, 'duplicate-name')).toMatchObject([{ severity }, { severity }]);
});

test('an experimental namesake gets advice, and the skill in use nothing', () => {
  const files = {
    'skills/custom/prune-trees/SKILL.md': pageText(),
    'skills/experimental/prune-trees/SKILL.md': pageText({ body: 'New.' }),
  };
  expect(findings(files, 'duplicate-name')).toMatchObject([
    { severity: 'info', file: expect.stringContaining('experimental') },
  ]);
});

test('an exact copy in a folder of the same name gets advice, whatever the skill is called', () => {
  const files = { 'skills/apples/cut/SKILL.md': pageText(), 'skills/pears/cut/SKILL.md': pageText() };
  expect(severities(files, 'duplicate-name')).toEqual(['info', 'info']);
});

test('skills that each dwell on their own format are named apart', () => {
  const about = (format: string): string =>
    `Reads, filters, sorts and converts ${format} tables of trees, from csv to json and back. Use when a grower has a table of trees to read, filter or sort.`;
  const pair = (...formats: string[]): Files =>
    Object.fromEntries(
      ['csv-tools', 'json-tools'].map((name, at) => [
        `skills/${name}/SKILL.md`,
        pageText({ name, description: about(formats[at] ?? '') }),
      ]),
    );
  expect([pair('long', 'wide'), pair('csv', 'json')].map((files) => severities(files, 'overlapping-skills'))).toEqual([
    ['warning', 'warning'],
    ['info', 'info'],
  ]);
});
