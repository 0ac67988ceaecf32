// A script's options as a form, above the line of arguments that it edits.
import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ScriptField, ScriptForm } from '../../../server/src/protocol/trials';
import {
  flagOf,
  joinArguments,
  literal,
  readLevels,
  splitArguments,
  writeLevels,
  type Level,
  type Word,
} from './arguments';
import { Field } from './fields';
import { Fold } from './parts';
import { argumentsProblem } from './try-draft';

/** Past this, options that are neither required nor in use are folded away. */
const FEW_OPTIONS = 4;

interface Props {
  form: ScriptForm;
  line: string;
  onChange(line: string): void;
}

export function ScriptFields({ form, line, onChange }: Props): JSX.Element {
  const words = splitArguments(line);
  const levels = words ? readLevels(form, words) : [];
  const write = (changed: Level[]): void => onChange(joinArguments(writeLevels(changed)));
  return (
    <>
      {levels.map((level, depth) => (
        <LevelFields
          key={levels[depth - 1]?.command}
          level={level}
          onValues={(values) => write(levels.with(depth, { ...level, values }))}
          onCommand={(command) => {
            const rest = level.rest.filter(({ isPlaceholder }) => !isPlaceholder);
            write([...levels.slice(0, depth), { ...level, rest, command: command || undefined }]);
          }}
        />
      ))}
      <Field
        label={t('Arguments')}
        hint={t('Put quotes around an argument that has spaces. No shell reads this line.')}
        problem={argumentsProblem(line)}
        value={line}
        onChange={onChange}
        isCode
        isMultiline
      />
    </>
  );
}

function LevelFields(props: {
  level: Level;
  onValues(values: Level['values']): void;
  onCommand(command: string): void;
}): JSX.Element {
  const { form, values, command = '' } = props.level;
  // Fixed while the form is shown, so that a field does not move under the cursor.
  const [inUse] = useState(() => [...values.keys()].map(({ name }) => name));
  const isLeading = ({ name, flags, isRequired }: ScriptField): boolean =>
    form.options.length <= FEW_OPTIONS || isRequired || flags.length === 0 || inUse.includes(name);
  const control = (field: ScriptField): JSX.Element => (
    <OptionField
      key={field.name}
      field={field}
      words={values.get(field)}
      onChange={(words) => {
        const others = [...values].filter(([each]) => each !== field);
        props.onValues(new Map(words ? [...others, [field, words]] : others));
      }}
    />
  );
  const others = form.options.filter((field) => !isLeading(field));
  return (
    <>
      {form.options.filter(isLeading).map(control)}
      {others.length > 0 && (
        <Fold title={t('More options ({0})', others.length)}>
          <div class="stack loose">{others.map(control)}</div>
        </Fold>
      )}
      {form.commands.length > 0 && (
        <Field
          label={t('Command')}
          options={['', ...form.commands.map(({ name }) => name)]}
          hint={form.commands.find(({ name }) => name === command)?.help}
          value={command}
          onChange={props.onCommand}
        />
      )}
    </>
  );
}

/** `words` is undefined for an option that is left out. */
function OptionField(props: { field: ScriptField; words?: Word[]; onChange(words?: Word[]): void }): JSX.Element {
  const { field, words, onChange } = props;
  const label = flagOf(field) || field.name;
  const linesOf = (text: string): string[] => (field.repeats ? text.split('\n') : [text]).filter(Boolean);
  const given = (words ?? []).filter(({ isPlaceholder }) => !isPlaceholder).map(({ text }) => text);
  // The line of arguments cannot hold the empty line that was just begun.
  const [typed, setTyped] = useState('');
  if (!field.takesValue) {
    return (
      <div class="field">
        <label class="line">
          <input type="checkbox" checked={words !== undefined} onChange={() => onChange(words ? undefined : [])} />
          {label}
        </label>
        {field.help && <p class="muted small">{field.help}</p>}
      </div>
    );
  }
  const byDefault = field.default === undefined ? undefined : t('Default: {0}', field.default);
  const choices = field.choices && !field.repeats ? [...new Set([...field.choices, ...given])] : undefined;
  return (
    <Field
      label={label}
      required={field.isRequired}
      hint={field.help}
      placeholder={byDefault ?? (field.repeats && t('One item a line'))}
      options={choices && [{ value: '', label: byDefault ?? '' }, ...choices]}
      isMultiline={Boolean(field.repeats)}
      value={linesOf(typed).join('\n') === given.join('\n') ? typed : given.join('\n')}
      onChange={(text) => {
        setTyped(text);
        onChange(linesOf(text).length > 0 ? linesOf(text).map(literal) : undefined);
      }}
    />
  );
}
