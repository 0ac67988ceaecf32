import { describe, expect, test } from 'vitest';
import { findings, skillwright, temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const MANIFEST = 'skills/ship/manifest.yaml';
const FILES = {
  [MANIFEST]: `name: ship
timout: 5
description: Books a courier for a parcel. Use when the user wants one sent. Not for returns.
`,
  'skills/ship/entry.mjs': 'export const execute_skill = () => ({ price: 7 });',
  'skills/ship/examples/parcel.yaml': 'question: Book a courier\nparameters: {}\nresult: { price: 5 }\n',
};
const UNKNOWN_KEY = '未知的键 timout。是不是想写 timeout？';

async function run(line: string, env: Record<string, string> = { LANG: 'zh_CN.UTF-8' }) {
  const cwd = temporaryFolder(FILES);
  const { stdout, stderr } = await skillwright(line.split(' '), { cwd, env: { LC_ALL: '', LC_MESSAGES: '', ...env } });
  return stdout + stderr;
}

describe('the command line', () => {
  test.each([
    ['check', UNKNOWN_KEY],
    ['test', '期望 5，实际为 7。'],
    ['route --question penguins', '没有技能与问题中的任何词匹配。'],
    ['new weigh-parcel', '已在 skills 中创建 weigh-parcel'],
    ['serve --workspace nowhere', '文件夹 nowhere 不存在。'],
  ])('%s follows LANG', async (line, text) => {
    expect(await run(line)).toContain(text);
  });

  test.each([
    ['chek', '没有命令 chek。\n是不是想写 check？'],
    ['check --fx', '没有选项 --fx。\n是不是想写 --fix？'],
    ['check --format', '选项 --format <format> 需要一个值。'],
    ['check --format xml', '选项 --format <format> 的值不能是“xml”。 可选值：text, json, sarif, github。'],
    ['compare', '缺少参数 <ref>。'],
    ['new one two', '参数太多：应为 1 个，实际为 2 个。含空格的文字请加引号。'],
    ['route --report --question why', '选项 --report 和 --question <text> 不能同时使用。'],
  ])('%s is refused in Chinese', async (line, text) => {
    expect(await run(line)).toBe(`${text}\n`);
  });

  test.each(['help', 'help check', 'test -h', 'compare -h', 'route -h', 'suggest -h', 'new -h', 'serve -h', 'lsp -h'])(
    '%s has Chinese on every line',
    async (line) => {
      const help = await run(line);
      expect(help).toMatch(/^用法：/);
      expect(help.split('\n').filter((each) => /^ {0,2}\S/.test(each) && !/\p{sc=Han}/u.test(each))).toEqual([]);
    },
  );

  test('LC_ALL outranks LANG', async () => {
    expect(await run('check', { LANG: 'zh_CN.UTF-8', LC_ALL: 'en_GB.UTF-8' })).toContain('Unknown key timout.');
  });

  test('rule names and JSON keys stay as they are', async () => {
    expect(JSON.parse(await run('check --format json')).diagnostics).toContainEqual(
      expect.objectContaining({ rule: 'manifest-schema', severity: 'warning', message: UNKNOWN_KEY }),
    );
  });
});

test("the language server gives findings, fixes and hovers in the editor's language", async () => {
  const server = await startServer(temporaryFolder(FILES), { locale: 'zh-cn' });
  const textDocument = { uri: server.uri(MANIFEST) };
  const misspelt = () => server.diagnostics(MANIFEST).filter(({ code }) => code === 'manifest-schema');
  await server.open(MANIFEST);
  await expect.poll(misspelt, { timeout: 20_000 }).toMatchObject([{ message: UNKNOWN_KEY }]);

  const actions = await server.request('textDocument/codeAction', {
    textDocument,
    range: misspelt()[0]?.range,
    context: { diagnostics: misspelt() },
  });
  expect(actions).toContainEqual(expect.objectContaining({ title: '改为 timeout' }));

  const hover = await server.request('textDocument/hover', { textDocument, position: { line: 0, character: 1 } });
  expect(hover.contents.value).toContain('技能的名称');
});

test.each([
  ['missing-trigger', '当用户要求寄件时使用。'],
  ['missing-anti-example', '不适用于退货。'],
])('the Chinese wording that %s suggests satisfies it', (rule, sentence) => {
  const skill = (rest: string) => ({ [MANIFEST]: `name: ship\ndescription: 为包裹预约快递员并打印面单。${rest}\n` });
  expect(findings(skill(''), rule)).toHaveLength(1);
  expect(findings(skill(sentence), rule)).toEqual([]);
});
