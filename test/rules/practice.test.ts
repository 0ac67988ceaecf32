import { describe, expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { afterFix, faults, manifest, marks, PAGE, page, pageText, under } from './fixtures';
import { severities, SKILL, withBody } from './tides';

// In two parts, so that scanners do not take this file for a leak.
const RANDOM_VALUE = `{"token": "Tq7mZ2vK9wRb4NcX${'8sLdH5gP3yJe6uFa'}"}`;
const MANIFEST = 'skills/prune_trees/manifest.yaml';
const parameters = (...lines: string[]) => manifest(`parameters:\n${lines.map((line) => `  ${line}`).join('\n')}`);
const described = (name: string, description: string) => `${name}: { type: string, description: "${description}" }`;

describe('links', () => {
  const withBody = (body: string): Files => ({
    ...page({ body }),
    'skills/prune-trees/references/hand saws.md': '',
    'skills/prune-trees/references/cuts.md': '',
    'skills/prune-trees/scripts/plan.py': '',
    'skills/graft-trees/SKILL.md': pageText({ name: 'graft-trees', description: 'Use when joining a scion.' }),
    'skills/graft-trees/knives.md': '',
    'docs/orchard.md': '',
  });

  test.each([
    ['[a](references/gone.md)', 'references/gone.md'],
    ['[a](References/cuts.md)', 'References/cuts.md'],
    ['[a](references\\cuts.md)', 'references\\cuts.md'],
    ['See [cuts][1].\n\n[1]: gone.md', 'gone.md'],
    ['[a](references/gone\\_1.md)', 'references/gone\\_1.md'],
    ['[a]( gone.md )', 'gone.md'],
    ['> [a](\r\n> <gone away.md>)', 'gone away.md'],
    ['See [cuts].\r\n\r\n[cuts]:\r\n  <gone.md>', 'gone.md'],
    ['[a [b] c](gone.md)', 'gone.md'],
    ['| a |\n|---|\n| [b](gone.md) |', 'gone.md'],
    ['[a](gone.md) and [b](gone.md#top)', 'gone.md'],
    ['[a](../x/SKILL.md), and read [b](../../y.md)', '../x/SKILL.md'],
  ])('%j is one broken link', (body, target) => {
    expect(marks(withBody(body), 'broken-link')).toEqual([`warning: ${target}`]);
    expect(faults(withBody(body))).toEqual(['broken-link']);
  });

  test.each([
    '[a](./references/cuts.md#top "Cuts") [b](references/hand%20saws.md) [c](<references/hand saws.md>) [d](scripts/)',
    '`First[int](a.b)`\n\n```go\nLast[T](list.items)\n```\n\n<!-- [a](gone.md) -->',
    '[a](https://example.org/a.md) [b](#top) [c](mailto:a@example.org) [d](url) [e]({name}.md) [f](path/to/g.md)',
    '[grafting](../graft-trees/SKILL.md)',
    '```powershell\npython scripts\\plan.py\n```\n\nOr `C:\\tools\\other.py`.',
  ])('%j is sound', (body) => {
    expect(faults(withBody(body))).toEqual([]);
  });

  test.each(['references/Cuts.md', 'cuts.md', 'references/cutts.md'])('%s is corrected', (target) => {
    expect(afterFix(withBody(`[a](${target}#top)`), 'broken-link')[PAGE]).toContain('[a](references/cuts.md#top)');
  });

  test.each([
    ['`[a](cuts.md)` is written [a](cuts.md)', '`[a](cuts.md)` is written [a](references/cuts.md)'],
    ['[a]\n\n```\n[a]: cuts.md\n```\n\n[a]: cuts.md', '```\n[a]: cuts.md\n```\n\n[a]: references/cuts.md'],
  ])('in %j the link is corrected, and the code that looks like it is not', (body, corrected) => {
    expect(afterFix(withBody(body), 'broken-link')[PAGE]).toContain(corrected);
  });

  test('a link out of the folder dies on install, unless the skill lives in its project', () => {
    const rule = 'link-outside-skill';
    expect(marks(withBody('Read [a](../../docs/orchard.md)'), rule)).toEqual(['warning: ../../docs/orchard.md']);
    expect(marks(withBody('[a](/Users/ada/orchard.md)'), rule)).toEqual(['warning: /Users/ada/orchard.md']);
    expect(marks(withBody('[a](../graft-trees/knives.md)'), rule)).toEqual(['info: ../graft-trees/knives.md']);
    expect(marks(under('.claude', withBody('[a](../../docs/orchard.md)')), rule)).toEqual([]);
  });

  test('a link to an absent skill is advice', () => {
    expect(marks(withBody('[a](../mow/SKILL.md)'), 'broken-link')).toEqual(['info: ../mow/SKILL.md']);
  });

  test('a Windows path to a bundled script', () => {
    const files = withBody('```bash\npython .\\scripts\\plan.py\n```');
    expect(afterFix(files, 'backslash-path')[PAGE]).toContain('python ./scripts/plan.py');
  });
});

describe('committed-secret', () => {
  const random = 'q7Wm2Kd9Xr4Tb8Zn3Vc6Hy5Lf1Pg0Js7Ua2E';
  const token = `ghp_${random}`;

  test.each([
    ['SKILL.md', pageText({ body: `export GITHUB_TOKEN=${token}` }), token],
    ['scripts/plan.py', `API_KEY = "${random}"`, random],
    ['SKILL.md', pageText({ body: `Never do this: ${token}` }), token],
    ['.env', `WEATHER=sk-${random}`, `sk-${random}`],
  ])('in %s, once, and never repeated in the message', (file, text, secret) => {
    const found = findings({ ...page(), [`skills/prune-trees/${file}`]: text }, 'committed-secret');
    expect(found.map(({ underlined }) => underlined)).toEqual([secret]);
    expect(found[0]?.message).not.toContain(random);
  });

  test.each([
    `ghp_${'x'.repeat(36)}`,
    'AKIAIOSFODNN7EXAMPLE',
    `sk-proj-${'abc123def456ghi789jkl012mno345pqr678'}`,
    `API_KEY = "${'a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6'}"`,
    `ghp_${'K7d2Qm9Zp4Tw'.repeat(3)}`,
    `sk-${'Q1w9E4r7T2y8U5i3O6p0Z7m4K2d9H5g8'}`,
    'token = load_the_token_from_the_environment_now',
    `sha256: ${random}`,
  ])('%s is none', (body) => {
    expect(marks(page({ body }), 'committed-secret')).toEqual([]);
  });

  test('a file that git ignores is not committed', () => {
    const files = { ...page(), '.gitignore': '.env\n', 'skills/prune-trees/.env': `KEY=${token}` };
    expect(marks(files, 'committed-secret')).toEqual([]);
  });
});

describe('parameters', () => {
  test.each([
    ['schema', ['type: object', 'properties:', '  tree_age: { type: integer }']],
    ['map', ['tree_age: { type: integer }']],
    ['list', ['- { name: tree_age, type: integer }']],
  ])('no description, in the %s form', (_, lines) => {
    expect(marks(parameters(...lines), 'undescribed-parameter')).toEqual(['warning: tree_age']);
  });

  test('a slip that manifest-schema reports is not reported again', () => {
    expect(faults(parameters('tree_age: { type: integer, descripton: Years }'))).toEqual(['manifest-schema']);
  });

  test('front matter alone is not held to these', () => {
    expect(faults(page({ fields: 'parameters:\n  path: { type: string }' }))).toEqual([]);
  });

  test.each([
    ['One of vase, spindle or fan', 'vase, spindle, fan'],
    ['The shape: vase or fan (default: vase)', 'vase, fan'],
    ['The shape (vase|fan)', 'vase, fan'],
    ["Use 'vase' or 'fan' here", 'vase, fan'],
    ['树形，可选值：开心形、纺锤形', '开心形, 纺锤形'],
    ['树形，可选 vase 或 fan', 'vase, fan'],
    ['The variety, such as Cox or Gala', undefined],
    ['The day (YYYY/MM/DD)', undefined],
    ['Either a file name or a web address', undefined],
    ['The name or number of the row', undefined],
  ])('choices in %j', (description, choices) => {
    const [finding] = findings(parameters(described('tree_shape', description)), 'prose-enum');
    expect(finding?.message.match(/\[(.*)\]/)?.[1]).toBe(choices);
  });

  test('the enum is added in place', () => {
    const fixed = afterFix(parameters('tree_shape:', '  description: One of vase, fan # two'), 'prose-enum');
    expect(fixed[MANIFEST]).toContain('# two\n    enum:\n      - vase\n      - fan\n');
  });

  test.each([
    [['data', 'tree_age'], ['data']],
    [['tree_id', 'tree_ids'], ['tree_ids']],
    [['row_name', 'rowName'], ['rowName']],
    [['date1', 'date2'], ['date2']],
    [['x1', 'x2', 'min_age', 'max_age', 'address_line1', 'address_line2'], []],
  ])('names %j', (names, flagged) => {
    const files = parameters(...names.map((name) => described(name, 'A value')));
    expect(findings(files, 'parameter-name').map(({ underlined }) => underlined)).toEqual(flagged);
  });

  test.each([
    ['photo_path', 'A photo of the tree', 1],
    ['photo_path', '果树的照片', 1],
    ['photo_path', 'The photo that the user attached', 0],
    ['photo_path', '上一步返回的照片', 0],
    ['output_path', 'The plan', 0],
    ['file_format', 'The format', 0],
  ])('the origin of %s: %s', (name, description, count) => {
    const files = parameters(described(name, description));
    expect(findings(files, 'path-origin')).toHaveLength(count);
    expect(findings(count ? afterFix(files, 'path-origin') : files, 'path-origin')).toEqual([]);
  });

  test('required names nothing, at any depth', () => {
    const files = parameters('type: object', 'required: [tree, age]', 'properties:', '  tree: { required: [row] }');
    expect(marks(files, 'unknown-required')).toEqual(['error: age', 'error: row']);
  });

  test.each([
    ['cuts: { type: integer, default: many }', ['error: many']],
    ['cuts: { enum: [few, some], default: all }', ['error: all']],
    ['cuts: { type: string, default: null }', ['error: null']],
    ['cuts: { items: { properties: { depth: { type: integer, default: deep } } } }', ['error: deep']],
    ['tree: { properties: { age: { type: integer, maximum: 9, default: 10 } } }', ['error: 10']],
    ['cuts: { type: integer, minimum: 0, default: 0 }', []],
  ])('the default in %s', (line, expected) => {
    expect(marks(parameters('row: { type: string, required: true }', line), 'invalid-default')).toEqual(expected);
  });
});

describe('the skill as a whole', () => {
  const CODE = 'entry: plan.py';

  test.each([
    ['skills/trim', ['info: prune_trees']],
    ['skills/prune_trees@1.0.0', []],
    ['skills/prune_trees/1.0.0', []],
  ])('its name in %s', (folder, expected) => {
    expect(marks(manifest(`version: 1.0.0\n${CODE}`, 'prune_trees', folder), 'folder-name')).toEqual(expected);
  });

  test('the manifest and the front matter disagree', () => {
    const files = {
      ...manifest(`version: 1.10.0\n${CODE}`, 'prune-trees'),
      ...page({ description: 'Cuts.', fields: 'version: 1.1.0' }),
    };
    expect(marks(files, 'fields-disagree')).toEqual(['warning: 1.1.0', 'info: Cuts.']);
    expect(afterFix(files, 'fields-disagree')[PAGE]).toContain('version: 1.10.0');
  });

  test.each([
    ['entry: plan.py:run', []],
    ['entry: Plan.py:run', ['error: Plan.py:run']],
    ['entry: gone.py', ['error: gone.py']],
    ['call: stdin', ['error: call']],
    ['', []],
  ])('its code, with %j', (fields, expected) => {
    expect(marks({ ...manifest(fields), 'skills/prune_trees/plan.py': 'def run(): pass' }, 'missing-entry')).toEqual(
      expected,
    );
  });

  test("missing sections are added in the page's language", () => {
    const path = 'skills/prune_trees/SKILL.md';
    const fixed = afterFix({ ...manifest(CODE), [path]: '# 修剪\n## 何时使用\n## 步骤' }, 'missing-section');
    expect(fixed[path]).toBe('# 修剪\n## 何时使用\n## 步骤\n\n## 输出格式\n\n## 注意事项\n');
    expect(marks(fixed, 'missing-section')).toEqual([]);
  });

  test("an author's own headings count", () => {
    const text = '# Pruning\n## When to use\n## Find the leader\n## Returns\n## Troubleshooting\n';
    expect(marks({ ...manifest(CODE), 'skills/prune_trees/SKILL.md': text }, 'missing-section')).toEqual([]);
  });

  test('only a skill with a manifest is asked for examples', () => {
    expect(marks({ ...manifest(CODE), ...page() }, 'no-examples')).toEqual(['info: prune_trees']);
  });
});

test('a closing fence with a language is named as the cause', () => {
  expect(findings(withBody('```text\nDover\n```yaml\n\nThen:\n\n```text\nCalais\n```yaml\n\nDone.'))).toMatchObject([
    { message: expect.stringContaining('A closing fence takes no language') },
  ]);
});

test.each<[string, Files, number]>([
  ['folder-name', skillPage({ name: 'TiDe Times' }), 0],
  ['folder-name', skillPage({ name: 'Tide Tables for Skippers' }), 0],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test('a name unlike its folder is advice until a host that minds is named', () => {
  const files = page({ name: 'cut-trees' });
  expect(marks(files, 'folder-name')).toEqual(['info: cut-trees']);
  expect(marks(under('.cursor', files), 'folder-name')).toEqual(['warning: cut-trees']);
});

test('a sample that holds a block gets advice', () => {
  const body = '```markdown\n# Log\n```sh\nls\n```\n```\n\nThen prune.';
  expect(marks(page({ body }), 'unclosed-fence')).toEqual(['info: ```markdown']);
});

test.each<[string, Files, string]>([
  ['a block that takes in a heading', withBody('```sh\nls\n\n## Next\n\n```sh\npwd\n```'), 'warning'],
  ['a block that takes in only code', withBody('```sh\nls\npwd'), 'info'],
  [
    'a closed block inside a sample of YAML',
    withBody('```yaml\nname: a\n\nRun it:\n```sh\nls\n```\n```\n\nThen.'),
    'info',
  ],
  ['bare samples that hold blocks', withBody('```\na\n```\n\n```\nLog:\n```sh title\nls\n```\n```\n\nThen.'), 'info'],
])('unclosed-fence: %s', (_, files, severity) => {
  expect(severities(files, 'unclosed-fence')).toEqual([severity]);
});

test.each<[string, Files, string]>([
  ['a random value in settings', withBody('', { [`${SKILL}/config/port.json`]: RANDOM_VALUE }), 'warning'],
  ['a random value in resample.py', withBody('', { [`${SKILL}/scripts/resample.py`]: RANDOM_VALUE }), 'warning'],
  ['a random value in a sample', withBody('', { [`${SKILL}/examples/report.json`]: RANDOM_VALUE }), 'info'],
  [
    'an issued key in a sample',
    withBody('', { [`${SKILL}/examples/report.json`]: `"glpat${'-'}Tq7mZ2vK9wRb4NcX8sLd"` }),
    'warning',
  ],
])('committed-secret: %s', (_, files, severity) => {
  expect(severities(files, 'committed-secret')).toEqual([severity]);
});

test.each([
  ['On Solana: TOKEN', 0],
  ['On Solana: API_KEY', 1],
  ['TOKEN', 1],
])('a value in base 58 after %j gives %i findings', (lead, count) => {
  const body = `${lead} = "7kQx2mVb9RtW4nHs6YcJ3pLd8FgZ5aEu1TiK2oMw9BxC"`;
  expect(findings({ 'skills/a/SKILL.md': pageText({ body }) }, 'committed-secret')).toHaveLength(count);
});
