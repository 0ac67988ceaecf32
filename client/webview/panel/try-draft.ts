import { t } from '@vscode/l10n';
import {
  attachmentNames,
  type CallForm,
  type ScriptForm,
  type WrittenCommand,
} from '../../../server/src/protocol/trials';
import type { Params } from '../../src/panel/api';
import { isInputName, joinArguments, splitArguments, withAttachment } from './arguments';
import { fieldProblem, formToJson, jsonProblem, typedFor, type Typed } from './parameters';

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

export function draftOf({ entry, args }: WrittenCommand): Pick<TryDraft, 'script' | 'args'> {
  return { script: entry, args: joinArguments(args) };
}

/** Undefined for the skill's own entry. */
export function chosenScript({ fields, scripts }: CallForm, { script }: TryDraft): string | undefined {
  return scripts.find((each) => each === script) ?? (fields ? undefined : scripts[0]);
}

export function argumentsProblem(line: string): string | undefined {
  const words = splitArguments(line);
  if (!words) return t('A quote is left open. Close it, or put it inside the other kind of quotes.');
  const open = words.filter(({ isPlaceholder }) => isPlaceholder);
  return open.length > 0 ? t('Give a value in place of {0}.', joinArguments(open)) : undefined;
}

/** Attaches files, and names each in the field or argument that is plainly its own. */
export function withFiles(form: CallForm, options: ScriptForm, draft: TryDraft, picked: string[]): TryDraft {
  const files = [...new Set([...draft.files, ...picked])];
  const names = attachmentNames(files);
  const added = names.slice(draft.files.length);
  if (chosenScript(form, draft)) {
    const words = splitArguments(draft.args);
    const filled = words && added.reduce((each, name) => withAttachment(options, each, name, names), words);
    return { ...draft, files, args: filled && filled !== words ? joinArguments(filled) : draft.args };
  }
  const paths = form.fields?.filter(({ name, control }) => ['text', 'lines'].includes(control) && isInputName(name));
  const [only, other] = paths?.filter((field) => field.control === 'lines' || !typedFor(field, draft.typed)) ?? [];
  if (!only || other || (added.length > 1 && only.control === 'text')) return { ...draft, files };
  const text = [typedFor(only, draft.typed), ...added].filter(Boolean).join('\n');
  return { ...draft, files, typed: [...draft.typed.filter(([name]) => name !== only.name), [only.name, text]] };
}

/** The call that a draft describes; undefined while anything in it has a problem. */
export function callOf(form: CallForm, draft: TryDraft): Omit<Params<'tryCall'>, 'folder'> | undefined {
  const { files, json, typed } = draft;
  const { fields = [] } = form;
  const entry = chosenScript(form, draft);
  if (entry) {
    const args = splitArguments(draft.args)?.map(({ text }) => text);
    return argumentsProblem(draft.args) ? undefined : { entry, args, files };
  }
  if (json !== undefined) return jsonProblem(json) ? undefined : { parameters: json, files };
  const hasProblem = fields.some((field) => fieldProblem(field, typedFor(field, typed)));
  return hasProblem ? undefined : { parameters: formToJson(fields, typed), files };
}
