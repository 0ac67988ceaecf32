import { describe, expect, test } from 'vitest';
import bundle from '../../l10n/bundle.l10n.zh-cn.json';
import { translateCallsIn } from '../../scripts/l10n/calls.mts';
import { BUNDLE, englishStrings, translateCalls } from '../../scripts/l10n/strings.mts';
import { placeholdersIn, untranslated, withOtherCode } from './compare';

const translations: Record<string, string> = bundle;
const english = englishStrings();
const calls = translateCalls();
const place = ({ path, line }: { path: string; line: number }) => `${path}:${line}`;

describe('the Chinese bundle', () => {
  test('has every string', () => {
    const missing = english.filter((text) => !translations[text]);
    const lines = missing.map((text) => `  ${JSON.stringify(text)}: "",`);
    expect(missing.length, `Translate these in ${BUNDLE}:\n${lines.join('\n')}\n`).toBe(0);
  });

  test('has no string that is no longer used', () => {
    expect(Object.keys(translations).filter((text) => !english.includes(text))).toEqual([]);
  });

  test('is in Chinese', () => {
    expect(untranslated(Object.entries(translations))).toEqual([]);
  });

  test('keeps placeholders, options and code as they are', () => {
    expect(withOtherCode(Object.entries(translations))).toEqual([]);
  });

  test('is sorted, so that edits merge', () => {
    expect(Object.keys(translations)).toEqual(Object.keys(translations).sort());
  });
});

describe('calls of t', () => {
  test('give a literal, except for schema descriptions and rule summaries', () => {
    expect(calls.filter(({ text }) => text === undefined).map(({ path }) => path)).toEqual([
      'server/src/editing/file-guides.ts',
      'server/src/editing/guide.ts',
    ]);
  });

  test('never run on import', () => {
    expect(calls.filter(({ runsOnImport }) => runsOnImport).map(place)).toEqual([]);
  });

  test('give one value for each placeholder', () => {
    const wrong = calls.filter(
      ({ text = '', values }) =>
        placeholdersIn(text).join() !== Array.from({ length: values }, (_, at) => `{${at}}`).join(),
    );
    expect(wrong.map(place)).toEqual([]);
  });

  test.each([
    ["const say = () => t('Hi {0}', name);", [{ text: 'Hi {0}', values: 1, runsOnImport: false }]],
    ['function say() { vscode.l10n.t("It\'s") }', [{ text: "It's", runsOnImport: false }]],
    ["const Page = () => <p title={t('Hi')} />;", [{ text: 'Hi' }]],
    ['const say = () => t(`Hi ${name}`);', [{ text: undefined }]],
    ["const NAMES = { hi: t('Hi') };", [{ runsOnImport: true }]],
    ["class A { own = t('Own'); static all = t('All'); }", [{ runsOnImport: false }, { runsOnImport: true }]],
    ["// t('Hi')\nother.t('Hi'); \"t('Hi')\";", []],
  ])('are found in %s', (source, found) => {
    expect(translateCallsIn('file.tsx', source)).toMatchObject(found);
  });
});
