import { t } from '@vscode/l10n';
import type { CallForm } from '../../../server/src/protocol/panel';
import type { Params } from '../../src/panel/api';
import { fieldProblem, formToJson, jsonProblem, splitArguments, typedFor, type Typed } from './parameters';

export interface TryDraft {
  question: string;
  typed: Typed;
  /** Present while the parameters are edited as JSON. */
  json?: string;
  script?: string;
  args: string;
  files: string[];
}

export const EMPTY_DRAFT: TryDraft = { question: '', typed: [], args: '', files: [] };

export function draftKey(folder: string): string {
  return `try ${folder}`;
}

export function chosenScript({ scripts }: CallForm, { script }: TryDraft): string | undefined {
  return scripts.find((each) => each === script) ?? scripts[0];
}

export function argumentsProblem({ args }: TryDraft): string | undefined {
  return splitArguments(args)
    ? undefined
    : t('A quote is left open. Close it, or put it inside the other kind of quotes.');
}

/** The call that a draft describes; undefined while anything in it has a problem. */
export function callOf(form: CallForm, draft: TryDraft): Omit<Params<'tryCall'>, 'folder'> | undefined {
  const { files, json, typed } = draft;
  const entry = chosenScript(form, draft);
  if (entry) {
    const args = splitArguments(draft.args);
    return args && { entry, args, files };
  }
  if (json !== undefined) return jsonProblem(json) ? undefined : { parameters: json, files };
  const hasProblem = form.fields.some((field) => fieldProblem(field, typedFor(field, typed)));
  return hasProblem ? undefined : { parameters: formToJson(form.fields, typed), files };
}
