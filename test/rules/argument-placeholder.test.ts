import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { type Files } from '../support/library';
import { pageText } from './fixtures';
import { graded, severities, withBody } from './tides';

test.each<[string, Files, string[]]>([
  ['a sample figure', withBody('A marina makes $1.2M a year.'), ['info: argument-placeholder']],
  ['a price', withBody('Charge $1.20 a night.'), ['warning: argument-placeholder']],
  ['an argument in a sample of a script', withBody('```sh\nlog() { echo "$1"; }\n```'), ['info: argument-placeholder']],
  ['an argument in a command', withBody("```sh\nls | awk '{print $0}'\n```"), ['warning: argument-placeholder']],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each([
  ['Flag any bill over $2,000.', 'warning'],
  ['```sh\ntest -f "$1"\n```', 'info'],
  ['Say, for example, that $3,400 is owed.', 'info'],
  ['Write "the club is\n$4,200 short".', 'info'],
  ['If the fee is >$3, ask first.', 'warning'],
  ['Large marinas can exceed $5,000 a month.', 'info'],
  ['| Fuel | <$2.50 |', 'info'],
  ['Berth: $3.60/hour', 'info'],
  ['Pay at the office. Most skippers leave $1.50.', 'info'],
  ['The usual tip is $1.50.', 'info'],
  ["```sh\nls | awk '{print $2}'\n```", 'info'],
  ["- Never: `ls | awk '{print $2}'`", 'info'],
  ['| Payments | $0.30 |', 'info'],
  ['```json\n{"found": "awk \'{print $1}\'"}\n```', 'info'],
  ['Write sums as `$1,240`.', 'info'],
  ['```\nBalance: $0.00\n```', 'info'],
  ['```js\nquery("SELECT port WHERE id = $1")\n```', 'info'],
])('the placeholder in %j is a matter for %s', (body, severity) => {
  expect(graded(withBody(body))).toEqual([`${severity}: argument-placeholder`]);
});

test.each([
  ['', '$1', 'info'],
  ['argument-hint: "[port name]"', '$1', 'info'],
  ['argument-hint: "<port> [day]"', '$1', 'warning'],
  ['argument-hint: "<port> [day]"', '$2', 'info'],
  ['arguments: [port, day, unit]', '$2', 'warning'],
])('with %j, the field %s of a command is a matter for %s', (fields, field, severity) => {
  const body = `\`\`\`sh\nls | awk '{print ${field}}'\n\`\`\``;
  expect(graded(skillPage({ fields, body }))).toEqual([`${severity}: argument-placeholder`]);
});

const hinted = (hint: string): Files => ({
  'skills/a/SKILL.md': pageText({ fields: `argument-hint: "${hint}"`, body: "```sh\nawk '{print $1}' trees\n```" }),
});

test.each<[string, string, Files, Files]>([
  ['argument-placeholder', 'a hint that is a sentence', hinted('tree branch'), hinted('Name of the tree')],
  ['argument-placeholder', 'a hint of alternatives', hinted('[tree] [branch]'), hinted('apple | pear (the default)')],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});
