import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { StandardFonts } from '@cantoo/pdf-lib';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { readPageText } from '../../../server/src/base/documents/pdf-text';
import { previewOf } from '../../../server/src/base/documents/preview';
import { holdsSecret } from '../../../server/src/base/documents/read';
import { fileDifferences, type FileOptions } from '../../../server/src/testing/files/differences';
import { cell, office, pdf, png, workbook, zip } from './support';

const compare = (old: Buffer | string, now: Buffer | string, options?: FileOptions) =>
  fileDifferences({ name: 'old', bytes: Buffer.from(old) }, { name: 'new', bytes: Buffer.from(now) }, options);
const said = async (...args: Parameters<typeof compare>) =>
  (await compare(...args)).differences.map(({ path, message }) => `${path}: ${message}`);
const places = async (...args: Parameters<typeof compare>) =>
  (await compare(...args)).differences.map(({ path }) => path);

const word = (body: string, year?: number) => office({ 'word/document.xml': `<w:body>${body}</w:body>` }, year);
const paragraph = (...runs: string[]) => `<w:p>${runs.map((run) => `<w:r><w:t>${run}</w:t></w:r>`).join('')}</w:p>`;
const bar = (top: number, shade = 0) => png((x, y) => (x >= 10 && x < 20 && y >= top ? shade : 255));

describe('an Office file', () => {
  test('is the same when saved again, and what was ignored is named', async () => {
    expect(await compare(workbook(cell(100)), workbook(cell(100), 2021))).toEqual({
      differences: [],
      ignored: ['timestamps and ids'],
    });
    expect(await said(word('<w:p w:rsidR="1"/>'), word('<w:p w:rsidR="2"/>', 2021))).toEqual([]);
  });

  test.each([
    [cell(999), 'new Sales!B2: 100, now 999.'],
    ['<c r="B2"><f>A1*2</f><v>100</v></c>', 'new Sales!B2: 100, now "=A1*2 → 100".'],
    ['<c r="B2" s="1"><v>100</v></c>', 'new Sales!B2: 100 has another style, type or link.'],
    ['<c r="B2" t="inlineStr"><is><t>100</t></is></c>', 'new Sales!B2: 100 has another style, type or link.'],
    ['', 'new Sales!B2: Gone; it was 100.'],
  ])('names the cell that became %s', async (cells, message) => {
    expect(await said(workbook(cell(100)), workbook(cells))).toEqual([message]);
  });

  test('reads a shared string, wherever it is stored', async () => {
    const book = (index: number, ...strings: string[]) =>
      workbook(`<c r="A1" t="s"><v>${index}</v></c>`, 2020, {
        'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
      });
    expect(await said(book(0, 'a', 'b'), book(1, 'b', 'a'))).toEqual([]);
    expect(await said(book(0, 'a'), book(0, 'b'))).toEqual(['new Sales!A1: "a", now "b".']);
  });

  test('names the part for a style, and the picture for an image', async () => {
    const book = (font: string, top: number) =>
      workbook('', 2020, { 'xl/styles.xml': `<font name="${font}"/>`, 'xl/media/a.png': bar(top) });
    expect(await places(book('A', 10), book('B', 11))).toEqual(['new xl/media/a.png', 'new xl/styles.xml']);
  });

  test('names an inserted paragraph alone, and sees a letter move into the next run', async () => {
    const [a, b, c] = [paragraph('a'), paragraph('b'), paragraph('c')];
    expect(await places(word(a + c), word(a + b + c))).toEqual(['new paragraph 2', 'new word/document.xml']);
    expect(await places(word(paragraph('ab', 'c')), word(paragraph('a', 'bc')))).toEqual(['new paragraph 1']);
  });
});

describe('a PDF', () => {
  test('is the same on another day, and not with another line, font or drawing', async () => {
    const old = await pdf(['Report', 'Total 100']);
    expect(await said(old, await pdf(['Report', 'Total 100'], { year: 2021 }))).toEqual([]);
    expect(await said(old, await pdf(['Report', 'Total 999']))).toEqual([
      'new page 2, line 2: "Total 100", now "Total 999".',
    ]);
    const inCourier = await pdf(['Report', 'Total 100'], { font: StandardFonts.Courier });
    expect(await places(old, inCourier)).toContain('new page 2, /Font');
    expect(await places(old, await pdf(['Report', 'Total 100'], { bar: 11 }))).toEqual(['new page 1, drawing']);
  });

  test("is read through its fonts' maps", () => {
    const map = `begincodespacerange <0000> <FFFF> beginbfchar <0001> <4E2D> endbfchar beginbfrange <0002> <0003> <0061> endbfrange`;
    const { lines } = readPageText('BT /F 9 Tf [<00010003> -300 <0002>] TJ ET', () => map);
    expect(lines).toEqual([['中b', ' a']]);
  });
});

describe('a picture', () => {
  const disc = (samples: number) =>
    png((x, y) => {
      const points = Array.from({ length: samples ** 2 }, (_, at) => [at % samples, Math.floor(at / samples)]);
      const outside = points.filter(
        ([a, b]) => Math.hypot(x + (a! + 0.5) / samples - 20, y + (b! + 0.5) / samples - 20) > 12,
      );
      return (255 * outside.length) / points.length;
    });

  test('may be smoothed in another way, unless $within is 0', async () => {
    expect((await compare(disc(8), disc(2))).ignored).toContain('pixels within the tolerance');
    expect(await said(disc(8), disc(2))).toEqual([]);
    expect(await said(disc(8), disc(2), { within: 0 })).toHaveLength(1);
  });

  test('differs by one row of a bar, one dot, or the shade of a fill or a thin line', async () => {
    const line = (shade: number) => png((x) => (x === 5 ? shade : 255));
    expect(await said(bar(10), bar(11))).toEqual([expect.stringContaining('in 10 pixels')]);
    expect(
      await said(
        bar(40),
        png((x, y) => (x + y === 0 ? 230 : 255)),
      ),
    ).toHaveLength(1);
    expect(await said(bar(10), bar(10, 9))).toHaveLength(1);
    expect(await said(line(0), line(60))).toHaveLength(1);
    expect(await said(bar(10), bar(11), { within: 0.01 })).toEqual([]);
  });

  test('comes with what changed in red', async () => {
    const { pictures } = (await compare(bar(10), bar(11))).differences[0]!;
    const { data } = PNG.sync.read(Buffer.from(pictures!.changed!.split(',')[1]!, 'base64'));
    expect([...data.subarray(410 * 4, 411 * 4)]).toEqual([255, 0, 0, 255]);
  });

  test('may be a JPEG of another quality', async () => {
    const photo = (top: number, quality: number) => jpeg.encode(PNG.sync.read(bar(top)), quality).data;
    expect(await said(photo(10, 95), photo(10, 92))).toEqual([]);
    expect(await said(photo(10, 95), photo(11, 95))).toHaveLength(1);
  });
});

test('text may have any line ending, and other files must have the same bytes', async () => {
  expect(await said('a\r\nb\r\n', 'a\nb\n')).toEqual([]);
  expect(await said('a\nb\n', 'a\nc\n')).toEqual(['new line 2: "b", now "c".']);
  expect(await said('\ufeffa', 'a')).toEqual(['new byte order mark: It is gone.']);
  expect(await said(Buffer.from([0, 13, 10]), Buffer.from([0, 10]))).toEqual([
    'new: Its bytes differ: 3 of them, now 2.',
  ]);
  expect(await said(zip({ a: '1', b: '2' }), zip({ b: '2', a: '1' }, 2021))).toEqual([]);
  expect(await said(zip({ a: '1' }), zip({ a: '1', b: '' }))).toEqual(['new b: It is new.']);
});

test('an SVG may have another date and other random ids, but not other links', async () => {
  const svg = (date: string, a: string, b: string, used: string) =>
    `<svg><dc:date>${date}</dc:date><g id="${a}"/><a id="${b}"/><use href="#${a}"/><use href="#${b}"/><use href="#${used}"/></svg>`;
  const [a, b, c] = ['p0123abcd', 'p4567abcd', 'p89ababcd'];
  expect(await said(svg('1', a, b, a), svg('2', c, b, c))).toEqual([]);
  expect(await said(svg('1', a, b, a), svg('1', a, b, b))).toHaveLength(1);
});

test('a damaged or huge file is refused, with the reason', async () => {
  for (const whole of [workbook(cell(1)), await pdf(['a']), bar(10)])
    expect(await said(whole, whole.subarray(0, -20))).toEqual([expect.stringContaining('damaged or truncated')]);
  expect(await said(bar(10), '')).toEqual(['new format: a PNG file, now an empty file.']);
  const bomb = zip({ a: randomBytes(100_000).toString('hex') });
  bomb.writeUInt32LE(100_000_001, bomb.lastIndexOf('PK\x01\x02') + 24);
  expect(await said(zip({}), bomb)).toEqual(['new: new cannot be read: it unpacks to over 100 MB.']);
  const huge = bar(10).fill(1, 16, 24);
  expect(await said(huge, bar(10))).toEqual(['new: old cannot be read: it has over 25 million pixels.']);
});

test('a secret is found however it is packed, and is never shown', async () => {
  const secrets = ['hunter2-key'];
  const files = [word(paragraph('hunter', '2-key')), await pdf(secrets), gzipSync(zip({ a: 'hunter2-key' }))];
  for (const file of files) expect(await holdsSecret(file, secrets)).toBe(true);
  expect(await holdsSecret(await pdf(['a']), secrets)).toBe(false);
  const start = 'x'.repeat(60);
  expect(JSON.stringify(await compare(`${start}a`, `${start}hunter2-key`, { secrets }))).not.toContain('hunter');
});

test('a preview shows cells, lines or entries', async () => {
  expect(await previewOf('a', workbook(`<c r="A2"><v>1</v></c>${cell(2)}`))).toBe('[Sales]\n1 | 2');
  expect(await previewOf('a', await pdf(['One', 'Two']))).toBe('[page 1]\n\n[page 2]\nOne\nTwo');
  expect(await previewOf('a', zip({ b: '', c: '' }))).toBe('b\nc');
});
