// What Try It and the Run lens offer. Nothing here runs a skill.
import { isValues, toJson, type Values } from '../../base/values';
import { allScriptCommandsOf, scriptCommandsOf, type ScriptCommand } from '../../library/bundle/commands';
import { optionsIn, runnableScriptsOf } from '../../library/bundle/scripts';
import { entryOf, isFunctionCall } from '../../library/entry';
import { parametersOf, type Property } from '../../library/parameters';
import { EXAMPLES_FOLDER, type Skill } from '../../library/skill';
import { basename, resolve } from '../../protocol/paths';
import {
  CALL_FORM,
  SCRIPT_COMMANDS,
  SCRIPT_FORM,
  type CallForm,
  type FormField,
  type PlacedCommand,
  type ScriptForm,
  type WrittenCommand,
} from '../../protocol/trials';
import type { EditorSession } from './session';

export function registerCallForms(session: EditorSession): void {
  const { connection, convert } = session;
  connection.onRequest(CALL_FORM, ({ folder }: { folder: string }): CallForm => {
    const skill = session.workspace.skillAround(folder);
    return skill ? callFormOf(skill) : { scripts: [], commands: [] };
  });
  connection.onRequest(SCRIPT_FORM, ({ folder, entry }: { folder: string; entry: string }): ScriptForm => {
    const source = session.workspace.skillAround(folder)?.files.read(resolve(folder, entry));
    return source ? optionsIn(source) : { options: [], commands: [] };
  });
  connection.onRequest(SCRIPT_COMMANDS, ({ path }: { path: string }): PlacedCommand[] => {
    const skill = session.workspace.skillAround(path);
    if (skill?.instructions?.source.path !== path) return [];
    return scriptCommandsOf(skill)
      .filter(({ entry }) => isScript(skill, entry))
      .map((command) => ({
        ...writtenCommandOf(command),
        folder: skill.folder,
        range: convert.range(command.location),
      }));
  });
}

export function callFormOf(skill: Skill): CallForm {
  const commands = allScriptCommandsOf(skill)
    .filter(({ entry }) => isScript(skill, entry))
    .map(writtenCommandOf);
  // Beside an entry, a file that does nothing when it is run is one of its modules.
  const runnable = runnableScriptsOf(skill).filter(
    ({ entry, kind }) =>
      isScript(skill, entry) && (kind === 'named' || (!entryOf(skill) && !entry.startsWith(`${EXAMPLES_FOLDER}/`))),
  );
  return {
    fields: entryOf(skill) && (parametersOf(skill)?.properties.map(fieldOf) ?? []),
    scripts: runnable.map(({ entry }) => entry),
    commands: [...new Map(commands.map((command) => [toJson(command), command])).values()],
  };
}

/** A file that the skill calls as a function takes no arguments. */
function isScript(skill: Skill, entry: string): boolean {
  return !isFunctionCall(entryOf(skill, { entry }) ?? { call: 'flags' });
}

function writtenCommandOf({ entry, args }: ScriptCommand): WrittenCommand {
  const words = args.flatMap(({ value, isPlaceholder }) => {
    if (!isPlaceholder) return { text: value, isPlaceholder };
    // What is optional, or only says that more may follow.
    if (/^\[.*\]\.*$|^(\.\.\.|…)$/.test(value)) return [];
    const [, flag, name = ''] = /^(?:(--[\w-]+)=)?(.*)$/s.exec(value) ?? [];
    const bare = name.replace(/[<>${}"']|\.\.\./g, '');
    const placeholder = {
      text: (bare.includes('|') ? bare : basename(bare)).replace(/\s+/g, '-') || 'value',
      isPlaceholder,
    };
    return flag ? [{ text: flag, isPlaceholder: false }, placeholder] : placeholder;
  });
  return { entry, args: words };
}

function fieldOf({ name, required, schema }: Property): FormField {
  const implied = typeBesideNull(schema.type) === 'boolean' ? [true, false] : [];
  const choices = Array.isArray(schema.enum) ? schema.enum : implied;
  return {
    name,
    description: typeof schema.description === 'string' ? schema.description.trim() : '',
    required,
    control: choices.length > 0 ? 'choice' : controlFor(schema),
    choices: choices.map((choice) => toJson(choice)),
    default: 'default' in schema ? toJson(schema.default) : undefined,
  };
}

/** An optional text is still typed as text. */
function typeBesideNull(type: unknown): unknown {
  const others = [type].flat().filter((each) => each !== 'null');
  return others.length === 1 ? others[0] : type;
}

function controlFor({ type: written, items }: Values): FormField['control'] {
  const type = typeBesideNull(written);
  if (type === 'string') return 'text';
  if (type === 'number' || type === 'integer') return type;
  return type === 'array' && isValues(items) && items.type === 'string' ? 'lines' : 'json';
}
