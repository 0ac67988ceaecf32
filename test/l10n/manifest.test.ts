import { expect, test } from 'vitest';
import manifest from '../../package.json';
import english from '../../package.nls.json';
import chinese from '../../package.nls.zh-cn.json';
import { untranslated, withOtherCode } from './compare';

/** The keys under which package.json holds text that the editor shows. `markdown` is a walkthrough step's page. */
const SHOWN =
  /^(title|shortTitle|label|name|contents|altText|description|markdown|markdownDescription|\w*[eE]numDescriptions)$/;

const translations: Record<string, string> = chinese;
const pairs = Object.entries(english).map(([key, text]): [string, string] => [text, translations[key] ?? '']);

function textsIn(value: unknown, key = ''): { key: string; text: string }[] {
  if (typeof value === 'string') return [{ key, text: value }];
  return Object.entries(value ?? {}).flatMap(([own, child]) => textsIn(child, Array.isArray(value) ? key : own));
}

test('package.json and both package.nls files have the same keys', () => {
  const used = new Set(textsIn(manifest).flatMap(({ text }) => /^%(.+)%$/.exec(text)?.[1] ?? []));
  expect(Object.keys(english).sort()).toEqual([...used].sort());
  expect(Object.keys(chinese).sort()).toEqual([...used].sort());
});

test('each is in Chinese, with its code and command links', () => {
  expect(untranslated(pairs)).toEqual([]);
  expect(withOtherCode(pairs)).toEqual([]);
});

test("package.json shows no text of its own, but the product's name", () => {
  const { contributes, capabilities } = manifest;
  const own = textsIn({ contributes, capabilities }).filter(
    ({ key, text }) => SHOWN.test(key) && !/^%.+%$/.test(text) && text !== manifest.displayName,
  );
  expect(own).toEqual([]);
});
