import { describe, expect, it } from 'vitest';
import { examples, SHOP } from '../descriptions/support';
import { skillwright, temporaryFolder } from '../support/library';

const route = (args: string[], input?: string, files = SHOP) =>
  skillwright(['route', ...args], { cwd: temporaryFolder(files), input });

describe('skillwright route', () => {
  it('ranks one question', async () => {
    const { code, json } = await route(['--question', 'refund my paid order', '--format', 'json']);
    expect(code).toBe(0);
    expect(json().routes).toMatchObject([
      {
        question: 'refund my paid order',
        ranking: [
          { skill: 'refund-order', folder: 'skills/refund-order', score: expect.any(Number), estimate: 'likely' },
        ],
      },
    ]);
  });

  it('ranks each line of standard input, however it was saved', async () => {
    const { json } = await route(['--format', 'json'], '\ufeff我要退款\r\n\r\nzither\r\nparcel');
    expect(json().routes.map(({ question, ranking }: any) => [question, ranking[0]?.skill])).toEqual([
      ['我要退款', 'refund-order'],
      ['zither', undefined],
      ['parcel', 'track-parcel'],
    ]);
  });

  it('refuses UTF-16 on standard input', async () => {
    expect(await route([], 'p\0a\0r\0c\0e\0l\0')).toMatchObject({ code: 2, stderr: expect.stringContaining('UTF-8') });
  });

  it('ranks a single skill among its neighbours, and says that it estimates', async () => {
    const { stdout } = await route(['skills/track-parcel', '--question', 'refund \u001b[2J']);
    expect(stdout).toMatch(/1 {2}refund-order .* refund\n[^]*estimates from words/);
    expect(stdout).not.toContain('\u001b');
  });

  it('reports on the library', async () => {
    const files = { ...SHOP, ...examples('track-parcel', { question: 'Refund the order for this parcel' }) };
    const { stdout } = await route(['--report'], undefined, files);
    expect(stdout).toContain('track-parcel  recall 0/1, false fires 0');
    expect(stdout).toContain('instead: "track-parcel"');
    const { reports } = (await route(['--report', '--format', 'json'], undefined, files)).json();
    expect(reports).toMatchObject([{ libraryRoot: '.', pairs: [{ rivalFolder: 'skills/refund-order' }] }]);
  });

  it.each([
    [[], SHOP, 'Give a question'],
    [['--question', ' '], SHOP, 'Give a question'],
    [['--question', 'a', '--report'], SHOP, 'cannot be used together'],
    [['missing', '--question', 'a'], SHOP, 'no file or folder'],
    [['--question', 'a'], {}, 'No skill was found'],
  ])('calls %j wrong use', async (args, files, message) => {
    expect(await route(args, '', files)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
