// For what other versions of VS Code report. test/editor/writing.ui.ts tries the real one.
import { expect, test, vi } from 'vitest';
import { RepeatedFindings } from '../../client/src/repeated-findings';

const editor = vi.hoisted(() => ({ uri: 'file:///SKILL.md' as any, reports: [] as object[] }));
vi.mock('vscode', () => ({
  Disposable: { from() {} },
  DiagnosticSeverity: { Warning: 1 },
  languages: { onDidChangeDiagnostics() {}, getDiagnostics: () => editor.reports },
  workspace: { onDidCloseTextDocument() {} },
  window: {
    onDidChangeVisibleTextEditors() {},
    visibleTextEditors: [{ document: { uri: editor.uri, languageId: 'skill' } }],
  },
}));
vi.useFakeTimers();

const on = (line: number, more = {}): any => ({ range: { start: { line } }, severity: 1, ...more });
const repeat = (line: number) => on(line, { source: 'skillwright', data: { repeatsVsCode: true } });

test.each([
  ['a twin', [repeat(1)], [on(1)], 0],
  ['no report', [repeat(1)], [], 1],
  ['a report on another line', [repeat(1)], [on(2)], 1],
  ['a hint', [repeat(1)], [on(1, { severity: 3 })], 1],
  ["another extension's report", [repeat(1)], [on(1, { source: 'spelling' })], 1],
  ['one twin for two', [repeat(1), repeat(1)], [on(1)], 2],
])('what is shown beside %s', (_, findings, reports, count) => {
  editor.reports = reports;
  const show = vi.fn();
  new RepeatedFindings().take(editor.uri, findings, show);
  expect(show.mock.lastCall![1]).toHaveLength(count);
});

test.each([
  ['is sent again', () => [on(1)], 1],
  ['has gone unannounced', () => editor.reports, 2],
])('what is shown once a twin %s', (_, reportsAfterShowing, count) => {
  editor.reports = [on(1)];
  const show = vi.fn((..._args: any[]) => void (editor.reports = reportsAfterShowing()));
  new RepeatedFindings().take(editor.uri, [repeat(1), on(5, { source: 'skillwright' })], show);
  vi.runAllTimers();
  expect(show.mock.lastCall![1]).toHaveLength(count);
});
