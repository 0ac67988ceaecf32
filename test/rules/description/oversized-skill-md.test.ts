import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../server/src/base/changes';
import { findings, ROOT, type Files } from '../../support/library';
import { pageText } from '../fixtures';
import { severities } from '../tides';
import { skillMd } from './support';

const PATH = 'skills/a/SKILL.md';
const withBody = (body: string) => skillMd('a', 'Prunes roses.', body);
const oversized = (files: Files) => findings(files, 'oversized-skill-md');

describe('oversized-skill-md', () => {
  it.each([
    ['cut '.repeat(2000), '2005 words; the limit is 2000'],
    ['cut\n'.repeat(497), '501 lines; the limit is 500'],
    ['floribundas '.repeat(1700), 'about 5112 tokens; the limit is 5000'],
    ['剪掉枯枝'.repeat(900), '2255 words; the limit is 2000'],
  ])('gives the size and the limit (%#)', (body, expected) => {
    expect(oversized(withBody(body))).toMatchObject([{ message: expect.stringContaining(expected) }]);
  });

  it.each<[string, Files, string]>([
    ['words alone', withBody('cut '.repeat(2100)), 'info'],
    ['lines alone', withBody('cut\n'.repeat(600)), 'info'],
    ['tokens, by less than it would keep', withBody('cut '.repeat(9000)), 'info'],
    ['tokens as well', withBody('cut '.repeat(11_000)), 'warning'],
    [
      "the author's own limit",
      { ...withBody('cut '.repeat(99)), 'skillwright.yaml': 'limits: {words: 50}' },
      'warning',
    ],
  ])('grades a page that is over in %s', (_, files, severity) => {
    expect(oversized(files)).toMatchObject([{ severity }]);
  });

  it('is quiet at the limit, and follows skillwright.yaml', () => {
    expect(oversized(withBody('cut\n'.repeat(496)))).toEqual([]);
    expect(oversized({ ...withBody('cut\n'.repeat(600)), 'skillwright.yaml': 'limits: {lines: 700}' })).toEqual([]);
  });

  it('names the largest sections, and offers to move all but the triggers', () => {
    const section = (title: string, lines: number) => `## ${title}\n${'cut\n'.repeat(lines - 1)}`;
    const body = `# Roses\n${section('Tools', 5)}${section('Triggers', 100)}${section('Varieties', 300)}### Old\n${section('Steps', 150)}`;
    const [finding] = oversized(withBody(body));
    expect(finding?.underlined).toBe('# Roses');
    expect(finding?.message).toContain('"Varieties" (301 lines), "Steps" (150 lines), "Triggers" (100 lines).');
    expect(finding?.fixes?.map(({ title }) => title)).toEqual([
      'Move "Varieties" to references/ and link it',
      'Move "Steps" to references/ and link it',
    ]);
    expect(finding?.related?.[0]?.message).toBe('"Varieties" (301 lines)');
  });

  it.each([
    ['paragraphs', 'Cut the stem.\nSeal it.\n\n'.repeat(200), 'Cut the stem.'],
    ['a title alone', `# Roses\n\n${'Cut the stem.\nSeal it.\n\n'.repeat(200)}`, '# Roses'],
    ['more lines than its tokens suggest', 'Cut the stem.\n\n'.repeat(1500), 'Cut the stem.'],
    ['one list', '- Cut the stem.\n  Seal it.\n'.repeat(300), '- Cut the stem.'],
    ['code between', 'Cut the stem.\r\n\r\n```\r\na\r\n\r\nb\r\n```\r\n\r\n'.repeat(80), 'Cut the stem.'],
  ])('cuts a page of %s, and loses nothing', (_, body, underlined) => {
    const files = withBody(body);
    const [finding] = oversized(files);
    expect(finding?.underlined).toBe(underlined);
    const { creates = [], edits = [] } = finding?.fixes?.[0] ?? {};
    const [left, moved] = [applyEdits(files[PATH]!, edits), creates[0]!.text];
    expect(oversized({ [PATH]: left })).toEqual([]);
    expect(moved).toMatch(/^(- )?Cut the stem/);
    const joined = left.replace(/Read on in \[references\/.*\)\./, moved);
    expect(joined.split(/\s+/)).toEqual(files[PATH]!.split(/\s+/));
  });
});

describe('the fix that moves a section', () => {
  const BULK = 'cut\n'.repeat(500);

  function move(files: Files) {
    const fix = oversized(files)[0]?.fixes?.[0];
    const [created] = fix?.creates ?? [];
    const left = applyEdits(files[PATH] ?? '', fix?.edits ?? []);
    return { left, file: created?.path.slice(ROOT.length + 1) ?? '', moved: created?.text ?? '' };
  }

  it('leaves the heading and a link, and keeps line endings', () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    const page = (content: string) => crlf(withBody(`# Roses\n\n## Old roses\n\n${content}\n## Steps\n`)[PATH] ?? '');
    expect(move({ [PATH]: page(BULK) })).toEqual({
      file: 'skills/a/references/old-roses.md',
      moved: crlf(`## Old roses\n\n${BULK}`),
      left: page('See [Old roses](references/old-roses.md).\n'),
    });
  });

  it.each([
    ['[a](scripts/cut.py)', '[a](../scripts/cut.py)'],
    ['![a](./bud.png "Bud")', '![a](../bud.png "Bud")'],
    ['[a](references/soil.md#lime)', '[a](soil.md#lime)'],
    ['[a](<my notes.md>)', '[a](<../my notes.md>)'],
    ['[a](#steps)', '[a](../SKILL.md#steps)'],
    ['[![a](bud.png)](bud.md)', '[![a](../bud.png)](../bud.md)'],
    ['<img src="bud.png">', '<img src="../bud.png">'],
    ['`<img src="a.png">` <img src="a.png">', '`<img src="a.png">` <img src="../a.png">'],
    ['<p><!-- <a href="a.md"> --><a href="a.md">', '<p><!-- <a href="a.md"> --><a href="../a.md">'],
    ['`[a](a.md)` [a](a.md)', '`[a](a.md)` [a](../a.md)'],
    ['[a]( notes\\_1.md )', '[a]( ../notes_1.md )'],
    ['[a](1\\).md)', '[a](../1%29.md)'],
    [
      '[a](#varieties) [b](https://example.com/a) `[c](d.md)`',
      '[a](#varieties) [b](https://example.com/a) `[c](d.md)`',
    ],
  ])('turns %s into %s', (link, expected) => {
    const { moved } = move(withBody(`# Roses\n\n## Varieties\n\n${link}\n\n${BULK}\n## Steps\n`));
    expect(moved.split('\n')[2]).toBe(expected);
  });

  it('keeps links into the section, and definitions on either side, working', () => {
    const { left, moved } = move(
      withBody(
        `# Roses\n\n[a](#climbers) [soil]\n\n## Varieties\n\n### Climbers\n\n[tools] [saws]\n\n${BULK}\n[soil]: soil.md\n\n## Steps\n\n[tools]: tools.md\n[saws]:\n  saws.md\n`,
      ),
    );
    expect(left).toContain('[a](references/varieties.md#climbers)');
    expect(left).toContain('[soil]: soil.md');
    expect(left).toContain('[tools]: tools.md');
    expect(moved).toContain('[tools]: ../tools.md');
    expect(moved).toContain('[saws]:\n  ../saws.md');
  });

  it('takes a name that no file has, in any letter case', () => {
    const files = { ...withBody(`# Roses\n\n## Varieties\n\n${BULK}`), 'skills/a/references/Varieties.md': '' };
    expect(move(files).file).toBe('skills/a/references/varieties-2.md');
  });
});

it('a long page inside another skill is read on demand, and gets advice', () => {
  const long = pageText({ body: 'Cut above a bud.\n'.repeat(3000) });
  const files = { 'skills/a/SKILL.md': long, 'skills/a/pears/SKILL.md': long };
  expect(severities(files, 'oversized-skill-md')).toEqual(['warning', 'info']);
});

it('the padding of tables makes no page a warning', () => {
  const body = `| Bud | Cut ${' '.repeat(60)}|\n`.repeat(700);
  expect(severities({ 'skills/a/SKILL.md': pageText({ body }) }, 'oversized-skill-md')).toEqual(['info']);
});
