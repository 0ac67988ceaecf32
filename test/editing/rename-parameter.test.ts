import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'pathe';
import { describe, expect, test } from 'vitest';
import type { Location } from '../../server/src/base/source';
import { renameAt } from '../../server/src/editing/rename';
import type { Rename } from '../../server/src/editing/rename-parameter';
import { parametersOf } from '../../server/src/library/parameters';
import { memoryWorkspace, ROOT, skillwright, temporaryFolder, type Files } from '../support/library';
import { at } from './aids';
import { applied } from './support';

const MANIFEST = 'skills/demo/manifest.yaml';
const PARAMETERS = `parameters:
  old_id: { type: string }
  keys: { type: array, items: { properties: { old_size: { type: number } } } }
`;
const library = (files: Files, settings = ''): Files => ({
  [MANIFEST]: `name: demo\n${settings}\n${PARAMETERS}`,
  ...files,
});

/** In the files, `«a→b»` is text that must change, and `⟨a⟩` is text that must only be listed. */
function expectRename(marked: Files, { from = 'old_id', to = 'new_id' } = {}) {
  for (const ending of ['\n', '\r\n']) {
    const version = (side: string): Files =>
      Object.fromEntries(
        Object.entries(marked).map(([path, text]) => [
          path,
          text
            .replace(/«(.*?)→(.*?)»/g, side)
            .replace(/[⟨⟩]/g, '')
            .replaceAll('\n', ending),
        ]),
      );
    const before = version('$1');
    const rename = renameAt(...at(MANIFEST, ` ‸${from}:`, before), to);
    expect({ ...applied(before, rename), [MANIFEST]: '' }).toEqual({ ...version('$2'), [MANIFEST]: '' });
    const { ambiguous = [], passedWhole = [] } = rename as Rename;
    const shown = ({ path, start, end }: Location) => before[relative(ROOT, path)]!.slice(start, end);
    const listed = Object.values(marked).flatMap((text) => text.match(/(?<=⟨).*?(?=⟩)/g) ?? []);
    expect([...ambiguous, ...passedWhole].map(shown).sort()).toEqual(listed.sort());
  }
}

const ID = '«old_id→new_id»';
const SIZE = '«old_size→new_size»';

describe('in Python', () => {
  const entry = (body: string, above = ''): Files =>
    library({ 'skills/demo/entry.py': `${above}\ndef execute_skill(given, context):\n    ${body}\n` });

  test.each([
    `old_id = given["${ID}"] + given.get('${ID}', "😀") + given.pop("${ID}")`,
    `if "${ID}" not in given: return f"{given['${ID}']!r:>{len(given['${ID}'])}}"`,
    `given = given or {}\n    copy = dict(given)\n    return copy["${ID}"]`,
    `return {"⟨old_id⟩": given["${ID}"], "error": "Give ⟨old_id⟩."}  # ⟨old_id⟩`,
    'return context["⟨old_id⟩"], context.⟨old_id⟩, given["keys"][0]["old_id"]',
    'given = load()\n    return given["⟨old_id⟩"]',
    'return [given[key] for key in ("⟨old_id⟩", "items")]',
    'return TEXT.format(**⟨given⟩), isinstance(given, dict)',
    `return context["skills"]["other"]({"old_id": given["${ID}"]})`,
  ])('%s', (body) => expectRename(entry(body)));

  test('through functions and files, unless a function is also given something else', () => {
    expectRename({
      ...entry('return own(1, row=given), shared(given), shared(context), helpers.spread(**given)'),
      'skills/demo/lib/helpers.py': `def own(count, row): return row["${ID}"]
def shared(row): return row["⟨old_id⟩"]
def spread(${ID}, items=()): return f"{${ID}}", dict(⟨old_id⟩=${ID})
`,
    });
  });

  test('in a type, and in a call of the entry', () => {
    const code = `class Given(TypedDict):\n    ${ID}: str\nclass Row:\n    ⟨old_id⟩: str
def execute_skill(given: Given): pass\nexecute_skill({"${ID}": 1})\n`;
    expectRename(library({ 'skills/demo/entry.py': code }));
  });

  test('a method is not a parameter', () => {
    const files = entry('return given["«keys→rows»"], list(given.⟨keys⟩())');
    expectRename(files, { from: 'keys', to: 'rows' });
  });

  test('within another parameter', () => {
    const files = entry(`return [row["${SIZE}"] for row in given["keys"]], given["old_size"]`);
    expectRename(files, { from: 'old_size', to: 'new_size' });
  });

  test('code that does not parse is only listed', () => expectRename(entry('⟨old_id⟩ = given["⟨old_id⟩"')));
});

describe('in JavaScript', () => {
  test.each([
    `export const executeSkill = (p) => [p.${ID}, p?.['${ID}'], '${ID}' in p, other.⟨old_id⟩];`,
    `export default function ({ ${ID} = 1 }) { return { «old_id→old_id: new_id», text: \`\${${ID}}\` }; }`,
    'exports.executeSkill = ({ «old_id→new_id: old_id» }) => { const new_id = old_id; };',
    `export function executeSkill(p) { const { ${ID}: id } = p ?? {}; return read(⟨p⟩); }`,
    `const read = (row) => row.${ID};\nexport const executeSkill = async (p) => read(p);`,
    'export function executeSkill(p) { let old_id; ({ ⟨old_id⟩ } = p); }',
    `type Given = { ${ID}?: string };\nexport const executeSkill = (p: Given): { ⟨old_id⟩: 1 } => (p as { ${ID}: 1 }).${ID};`,
  ])('%s', (code) => expectRename(library({ 'skills/demo/entry.ts': code })));

  test('a variable keeps its name where the new one is a keyword', () => {
    const code = 'export const executeSkill = ({ «old_id→class: old_id» }) => old_id;';
    expectRename(library({ 'skills/demo/entry.js': code }), { to: 'class' });
  });
});

test.each([
  ['main.py:run', 'kwargs', `def run(${ID}, **more):\n    return ${ID}, more["${ID}"]\nrun(${ID}=1)\n`],
  [
    'main.py',
    'stdin',
    `def read():\n    return json.load(sys.stdin)\nread()["${ID}"], json.loads(other)["⟨old_id⟩"]\n`,
  ],
  ['main.py:run', 'kwargs', 'def work(⟨old_id⟩): pass\nrun = work\n'],
  ['main.mjs', 'json-arg', 'export const { «old_id→new_id: old_id» } = JSON.parse(process.argv[2]);'],
  ['main.js', 'json-arg', `const text = process.argv[2];\nJSON.parse(text).${ID};`],
  [
    'main.py',
    'flags',
    `p = argparse.ArgumentParser()\np.add_argument("--${ID}")\na = p.parse_args()\nrun(["git", "--⟨old_id⟩", a.${ID}])\n`,
  ],
  ['main.py', 'flags', `p = argparse.ArgumentParser()\np.add_argument("--${ID}", dest="id")\np.parse_args().id\n`],
  [
    'main.py',
    'flags',
    `import click\n@click.command()\n@click.option("--«old_id"→new_id", "old_id"»)\ndef main(old_id): pass\n`,
  ],
  [
    'main.mjs',
    'flags',
    `import { parseArgs } from 'util';\nconst { values } = parseArgs({ options: { ${ID}: {} } });\nvalues.${ID};`,
  ],
  ['main.mjs', 'flags', `import { program } from 'commander';\nprogram.option('--${ID} <id>').parse().opts().${ID};`],
  ['main.sh', 'flags', `case "$1" in\n  --${ID}) id=$2 ;;\nesac\n`],
  ['main.rb', 'stdin', 'given["⟨old_id⟩"]'],
])('in %s, called by %s: %s', (entry, call, code) => {
  expectRename(library({ [`skills/demo/${entry.split(':')[0]}`]: code }, `entry: ${entry}\ncall: ${call}`));
});

test.each([
  ['def parse_args(): return p.parse_args()\nparse_args().«old_id→new_id»', ''],
  ['def show(a): return a.⟨old_id⟩\nfor step in [show]: step(p.parse_args())', ', dest="old_id"'],
  ['Job(**vars(p.parse_args()))', ', dest="old_id"'],
])("argparse's variable is renamed only if every use is known: %s", (code, dest) => {
  const declaration = `p.add_argument("-o", "--«old-id→new-id»"«→${dest}», help="As --⟨old-id⟩ says")`;
  const files = {
    [MANIFEST]: 'name: demo\nentry: run.py\nparameters:\n  old-id: {}\n',
    'skills/demo/run.py': `p = argparse.ArgumentParser()\n${declaration}\n${code}\n`,
  };
  expectRename(files, { from: 'old-id', to: 'new-id' });
});

test.each([
  [
    'entry.py',
    `demo = context["skills"]["demo"]\n    return demo({"${ID}": own["old_id"], "items": [{"⟨old_id⟩": 1}]})`,
  ],
  ['entry.py', `query = {}\n    query["${ID}"] = 1\n    return context.skills.demo(query)`],
  ['entry.py', 'query = {"⟨old_id⟩": 1}\n    save(query)\n    return context["skills"].get("demo")(query)'],
  ['entry.py', 'return context["skills"]["demo"](⟨own⟩)'],
  ['entry.py', 'return retry(context["skills"]["demo"], ⟨own⟩)'],
  ['entry.py', 'return pool.map(context["skills"]["demo"], [{"⟨old_id⟩": 1}])'],
  ['entry.js', 'export const executeSkill = ({ old_id }, { skills }) => skills.demo({ «old_id→new_id: old_id» });'],
])("in a dependant's %s: %s", (file, code) => {
  expectRename(
    library({
      'skills/user/manifest.yaml': 'name: user\ndepends_on: [demo]\nparameters:\n  old_id: { type: string }\n',
      [`skills/user/${file}`]: file.endsWith('.py') ? `def execute_skill(own, context):\n    ${code}\n` : code,
      'skills/stranger/manifest.yaml': 'name: stranger\n',
      'skills/stranger/entry.py': 'skills["demo"]({"old_id": 1})\n',
    }),
  );
});

describe('in pages and examples', () => {
  test('of a script', () => {
    const files = {
      'skills/demo/run.py': '',
      'skills/demo/SKILL.md': `Run \`run.py --${ID}=1\`. Take ${ID} from \`data.⟨old_id⟩\`, not old_ids. See [more](more.md).\n`,
      'skills/demo/more.md': `把\`${ID}\`传入。\n`,
      'skills/demo/examples/a.yaml': `- question: My old_id?\n  args: [--${ID}, a, --old_ids]\n  result: Give ⟨old_id⟩\n`,
    };
    expectRename(library(files, 'entry: run.py'));
  });

  test('of a script that takes JSON', () => {
    const examples = `- args: ['{"${ID}": 1}']\n  result: 1\n`;
    expectRename(library({ 'skills/demo/impl/main.py': '', 'skills/demo/examples/a.yaml': examples }));
  });

  test('a plain word is meant only in a code span', () => {
    const page = 'Give the keys in `«keys→rows»`.\n';
    expectRename(library({ 'skills/demo/SKILL.md': page }), { from: 'keys', to: 'rows' });
  });

  test('a name that the result has too is only listed', () => {
    expectRename(library({ 'skills/demo/SKILL.md': 'Show `⟨old_id⟩`.\n' }, 'return: {⟨old_id⟩: {}}'));
  });
});

test.each([
  ['def run(old_id): pass', 'from'],
  ['def run(old_id): count = 1', 'count'],
  ['def run(old_id): pass', 'new-id'],
])('in %s, %s is refused', (code, name) => {
  const files = library({ 'skills/demo/main.py': code }, 'entry: main.py:run');
  expect(renameAt(...at(MANIFEST, 'old‸_id', files), name)).toEqual({
    refusal: `The code in main.py cannot use ${name} as a name. Choose another.`,
  });
});

describe("a script's flag", () => {
  const files = {
    'skills/demo/SKILL.md': 'Run `python run.py --old_id 1`.\n',
    'skills/demo/run.py': 'p = argparse.ArgumentParser()\np.add_argument("--old_id")\np.parse_args().old_id\n',
    'skills/demo/examples/a.yaml': 'entry: run.py\nparameters: { old_id: 1 }\nresult: 1\n',
  };

  test.each([
    ['SKILL.md', '--old‸_id', '--new_id'],
    ['examples/a.yaml', 'old‸_id', 'new_id'],
  ])('and the parameter that it is are renamed together, from %s', (file, excerpt, name) => {
    for (const before of [files, library(files, 'entry: run.py')]) {
      const after = applied(before, renameAt(...at(`skills/demo/${file}`, excerpt, before), name));
      expect(Object.values(after).filter((text) => !text.includes('new_id'))).toEqual([]);
      expect(after['skills/demo/run.py']).toMatch(/"--new_id", dest="old_id"\)\n.*old_id|"--new_id"\)\n.*new_id/);
    }
  });
});

test('the sample library passes with every parameter renamed', async () => {
  const root = resolve(import.meta.dirname, '../../samples/library');
  let files: Files = Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [
        relative(root, join(parentPath, name)),
        readFileSync(join(parentPath, name), 'utf8'),
      ]),
  );
  const declared = () => memoryWorkspace(files).skills.flatMap((skill) => parametersOf(skill)?.properties ?? []);
  for (const index of declared().keys()) {
    const { path, start } = declared()[index]!.nameLocation;
    files = applied(files, renameAt(memoryWorkspace(files), path, start, `renamed_${index}`));
  }
  expect(declared().filter(({ name }) => name.startsWith('renamed_'))).toHaveLength(17);
  const run = await skillwright(['test', '--allow-side-effects', '--format', 'json'], { cwd: temporaryFolder(files) });
  const statuses = run
    .json()
    .results.flatMap(({ kind, status }: any) => (kind === 'run' && status !== 'skipped' ? status : []));
  expect(statuses).toEqual(Array(44).fill('passed'));
});
