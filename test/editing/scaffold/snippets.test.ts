import { describe, expect, test } from 'vitest';
import { namedSnippets, snippetFiles } from '../../../server/src/editing/scaffold/snippets';
import { stop, toPlainText, toSnippet } from '../../../server/src/library/templates/template';
import { findings } from '../../support/library';

const files = snippetFiles();

// After changing a template, write the files again with: npx vitest run test/editing/scaffold/snippets -u
test.each(Object.keys(files))('snippets/%s is in step with the templates', async (name) => {
  await expect(`${JSON.stringify(files[name], undefined, 2)}\n`).toMatchFileSnapshot(`../../../snippets/${name}`);
});

test('a snippet escapes what the editor would expand, and types equal placeholders once', () => {
  const template = `$1 \\ ${stop('{a}')} ${stop('b')} ${stop('{a}')}`;
  expect(toSnippet(template)).toBe('\\$1 \\\\ ${1:{a\\}} ${2:b} ${1:{a\\}}');
  expect(toPlainText(template)).toBe('$1 \\ {a} b {a}');
});

describe.each(['', '-zh'])('the snippets with the suffix "%s"', (suffix) => {
  const inserted = (file: string, word: string) =>
    toPlainText(namedSnippets().find((each) => `${each.file}.json` === file && each.name === word + suffix)!.text);

  test('make a skill with no error, once the example names its parameter', () => {
    const example = inserted('yaml.json', 'example').replace(/(?<=parameters:\s+)\S.*/, 'text: hello');
    const skill = {
      'skills/my-skill/SKILL.md': inserted('markdown.json', 'instructions'),
      'skills/my-skill/manifest.yaml': inserted('yaml.json', 'manifest'),
      'skills/my-skill/entry.py': inserted('python.json', 'entry'),
      'skills/my-skill/examples/a.yaml': `${example}\n${inserted('yaml.json', 'anti-example')}`,
    };
    expect(findings(skill).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
