import { groupedBy } from '../../base/groups';
import type { Status, TestResult } from '../../protocol/results';
import { displayPath, printable } from './shared';

interface JunitTest extends Pick<TestResult, 'skill' | 'folder' | 'status' | 'message' | 'durationMs' | 'place'> {
  name: string;
  log?: string;
}

/** Offline estimates count neither way, so they are skipped tests here. */
export function asJunit(tests: JunitTest[]): string {
  const tags: Partial<Record<Status, string>> = { passed: 'system-out', failed: 'failure', errored: 'error' };
  const tagOf = ({ status }: JunitTest): string => tags[status] ?? 'skipped';
  const totals = (some: JunitTest[]): string => {
    const count = (tag: string): number => some.filter((result) => tagOf(result) === tag).length;
    const time = seconds(some.reduce((sum, { durationMs }) => sum + durationMs, 0));
    return `tests="${some.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${time}"`;
  };
  const testCase = (result: JunitTest): string => {
    const { skill, name, status, message, durationMs, log, place } = result;
    const where = place ? ` file="${xml(displayPath(place.path))}" line="${place.line + 1}"` : '';
    const head = `    <testcase classname="${xml(skill)}" name="${xml(name)}"${where} time="${seconds(durationMs)}"`;
    if (status === 'passed' && !message) return `${head}/>`;
    const attribute = status === 'passed' ? '' : ` message="${xml(message)}"`;
    const text = xml([message, status === 'passed' ? '' : log].filter(Boolean).join('\n\n'));
    return `${head}><${tagOf(result)}${attribute}>${text}</${tagOf(result)}></testcase>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="skillwright" ${totals(tests)}>`,
    ...groupedBy(tests, ({ folder }) => folder).flatMap((own) => [
      `  <testsuite name="${xml(own[0].skill)}" ${totals(own)}>`,
      ...own.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ].join('\n');
}

/** XML cannot hold most control characters or half of a surrogate pair, even escaped. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(
      /[&<>"\n\t]/g,
      (character) =>
        ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[character] ?? `&#${character.charCodeAt(0)};`,
    );
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}
