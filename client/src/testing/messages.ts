// Results as Test Explorer shows them.
import * as vscode from 'vscode';
import type { Difference, TestResult } from '../../../server/src/protocol/results';
import type { ChainReport, ModelResult } from '../../../server/src/protocol/routing';
import { locationOf } from '../paths';
import { isAcceptable, isVerdict } from '../statuses';

/** Shows the Accept Result button; see `testing/message/content` in package.json. */
const ACCEPTABLE = 'skillwright.acceptable';

export function failureMessage(result: TestResult, example?: vscode.Location): vscode.TestMessage {
  const { message, differences = [], call } = result;
  const failure =
    differences.length > 0
      ? vscode.TestMessage.diff(message, sideOf(differences, 'expected'), sideOf(differences, 'actual'))
      : new vscode.TestMessage(result.kind === 'suite' ? `${result.example}\n${message}` : message);
  const frames = (call?.stack ?? []).map(({ path, line, label }) => ({
    label,
    ...locationOf({ path, line: line - 1 }),
  }));
  failure.stackTrace = frames.map(({ label, uri, range }) => new vscode.TestMessageStackFrame(label, uri, range.start));
  failure.location = frames[0] ? new vscode.Location(frames[0].uri, frames[0].range) : example;
  if (isAcceptable(result)) failure.contextValue = ACCEPTABLE;
  return failure;
}

/** One side of a diff, a field to a line. Text of several lines is spelt out, so that the diff finds the line. */
export function sideOf(differences: Difference[], side: 'expected' | 'actual'): string {
  const lines = differences.map(({ path, message, pictures, [side]: json }) => {
    if (pictures) return `${path}: ${side === 'actual' ? message : vscode.l10n.t('(the expected picture)')}`;
    if (json === undefined) return `${path}: ${vscode.l10n.t('(absent)')}`;
    const text = json.startsWith('"') ? (JSON.parse(json) as string) : '';
    return text.includes('\n') ? `${path}: |\n${text.replace(/^/gm, '  ')}` : `${path}: ${json}`;
  });
  return `${lines.join('\n')}\n`;
}

/** The few words beside an example's name, where its icon does not tell the whole story. */
export function noteOn(results: TestResult[], inAgent?: TestResult & { isStale: boolean }): string | undefined {
  if (!inAgent || !isVerdict(inAgent.status)) return offlineNoteOn(results);
  const verdict =
    inAgent.status === 'passed'
      ? vscode.l10n.t('passed in an agent')
      : inAgent.status === 'failed'
        ? vscode.l10n.t('failed in an agent')
        : vscode.l10n.t('errored in an agent');
  const note = inAgent.isStale ? vscode.l10n.t('{0} (stale)', verdict) : verdict;
  // An estimate says nothing beside what an agent did.
  return [offlineNoteOn(results.filter(({ status }) => isVerdict(status))), note].filter(Boolean).join(' · ');
}

function offlineNoteOn(results: TestResult[]): string | undefined {
  const rate = results.map(chainOf).find(Boolean)?.rate;
  if (rate && rate.answered > 1) return vscode.l10n.t('fired {0} of {1} times', rate.fired, rate.answered);
  if (results.some(({ status }) => isVerdict(status)))
    return results.some(({ call }) => call?.warnings[0]) ? vscode.l10n.t('over budget') : undefined;
  if (results.some(({ call }) => call?.needsConfirmation)) return vscode.l10n.t('has side effects');
  if (results.some(({ call }) => call?.needsInstall)) return vscode.l10n.t('needs packages');
  if (results.some(({ call }) => call?.outcome === 'cancelled')) return vscode.l10n.t('cancelled');
  // Beside a call that was not made, an estimate would read as its verdict.
  if (results.some(({ kind }) => kind === 'run')) return undefined;
  if (results.some(({ status }) => status === 'estimated')) return vscode.l10n.t('estimate agrees');
  if (results.some(({ status }) => status === 'unsure')) return vscode.l10n.t('estimate unsure');
  return undefined;
}

export function outputOf(result: TestResult): string {
  const chain = chainOf(result);
  const lines = [
    `${result.skill} › ${result.example} [${result.kind}] ${result.status}`,
    result.message,
    ...(chain?.stages.map(({ stage, status, message }) => `  [${stage}] ${status}: ${message}`) ?? []),
    chain && vscode.l10n.t('{0} read {1} tokens and wrote {2}.', chain.model, chain.tokens.input, chain.tokens.output),
    ...(result.call?.warnings ?? []),
    result.call?.log.trimEnd(),
  ];
  return forTerminal(lines);
}

/** For the Test Results terminal, which a skill's or an agent's control characters must not steer. */
export function forTerminal(lines: (string | undefined)[]): string {
  const text = `${lines.filter(Boolean).join('\n')}\n\n`;
  return text.replace(/(?![\n\t])\p{Cc}/gu, '').replaceAll('\n', '\r\n');
}

function chainOf(result: TestResult): ChainReport | undefined {
  return (result as Partial<ModelResult>).chain;
}
