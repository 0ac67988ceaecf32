import { t } from '@vscode/l10n';
import { isNode, visit } from 'yaml';
import { fromExactJson, tryJson } from '../matching/json';
import { expectsText } from '../matching/match';
import { withLongFractions } from '../matching/typed-number';
import type { Example } from '../skill/examples';
import type { ObservedCall } from '../protocol/authoring';
import type { Skill } from '../skill/skill';
import type { TextEdit } from '../text/changes';
import type { Environment } from '../text/secrets';
import { isValues, type Values } from '../text/values';
import type { Field } from '../yaml/field';
import { pinsAValue, type CallCircumstances } from './expectation';
import type { Proposal } from './proposal';
import { circumstancesOf, whyUnfit } from './recording';
import { matches, revise } from './revise';
import { CommentInBrackets, rewrite } from './rewrite';

/** Makes a failing example expect what the call gave, changing only what differs. */
export function acceptResult(skill: Skill, example: Example, report: ObservedCall, environment: Environment): Proposal {
  const { field } = example;
  if (!field || !isValues(field.value)) return { refusal: t('This example cannot be read. Fix it first.') };
  const written = withLongFractions(field.value, field) as Values;
  const { result, outputs, exit, stderr: _stderr, ...input } = written;
  const unfit = whyUnfit(report, exit);
  if (unfit) return unfit;
  const circumstances = circumstancesOf(skill, input, report, environment);
  const value = report.result === undefined ? null : fromExactJson(report.result);
  const returned = report.printed !== undefined && expectsText(result, value) ? report.printed : value;
  // A script's text has lost its last line ending, which a YAML block keeps.
  const actual =
    report.exitCode !== undefined && typeof returned === 'string' && result === `${returned}\n` ? result : returned;

  const accepted = { ...written };
  if (result !== undefined) accepted.result = revise(result, actual, [], circumstances);
  if (isValues(outputs)) accepted.outputs = reviseOutputs(outputs, report.outputs ?? {}, circumstances);
  if (exit !== undefined) accepted.exit = report.exitCode ?? 0;

  const edits = tryRewrite(field, accepted);
  if (!edits) return { refusal: t('A comment between brackets would end up beside another value. Edit it by hand.') };
  if (edits.length === 0) return { refusal: t('The result is not what fails in this example. Edit it by hand.') };
  const isWeakened = (key: string): boolean => pinsAValue(field.get(key)?.value) && !pinsAValue(accepted[key]);
  const stillDiffers = result !== undefined && !matches(accepted.result, actual, circumstances);
  if (isWeakened('result') || isWeakened('outputs') || stillDiffers)
    return { refusal: t('The new result has no lasting value to compare. Edit the example by hand.') };
  if (changesSharedValue(field, edits))
    return { refusal: t('Other examples may share this value through a YAML anchor. Edit it by hand.') };
  return { changes: { edits } };
}

function tryRewrite(field: Field, value: Values): TextEdit[] | undefined {
  try {
    return rewrite(field, value);
  } catch (error) {
    if (error instanceof CommentInBrackets) return undefined;
    throw error;
  }
}

function reviseOutputs(expected: Values, written: Record<string, string>, circumstances: CallCircumstances): Values {
  const entries = Object.entries(expected).map(([name, content]) => {
    const text = Object.hasOwn(written, name) ? written[name]?.replaceAll('\r\n', '\n') : undefined;
    if (text === undefined || matches(content, text, circumstances)) return [name, content];
    // A file of which something structured is expected is read as JSON.
    const actual = typeof content === 'string' ? text : (tryJson(text, fromExactJson)?.value ?? text);
    return [name, revise(content, actual, [], circumstances)];
  });
  return Object.fromEntries(entries);
}

function changesSharedValue({ node, source }: Field, edits: TextEdit[]): boolean {
  let isShared = !node;
  visit(node ?? null, (_, each) => {
    if (!isNode(each) || !each.anchor || !source.text.includes(`*${each.anchor}`)) return;
    const [start = 0, , end = 0] = each.range ?? [];
    isShared ||= edits.some((edit) => edit.start < end && start < edit.end + 1);
  });
  return isShared;
}
