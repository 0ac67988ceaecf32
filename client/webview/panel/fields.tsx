import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { FormField } from '../../../server/src/protocol/trials';
import { fieldProblem } from './parameters';

interface FieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  /** Makes it a drop-down. A plain value is its own label. */
  options?: (string | { value: string; label: string })[];
  hint?: string;
  problem?: string;
  placeholder?: string;
  required?: boolean;
  isCode?: boolean;
  isMultiline?: boolean;
}

/** A labelled control, with its hint or its problem beneath. */
export function Field(props: FieldProps): JSX.Element {
  const { label, value, onChange, options, hint, problem, placeholder, required, isCode, isMultiline } = props;
  const id = useId();
  const note = problem ?? hint;
  const choices = options?.map((each) => (typeof each === 'string' ? { value: each, label: each } : each));
  const common = {
    id,
    value,
    class: isCode ? 'code' : undefined,
    spellcheck: false,
    'aria-required': required,
    'aria-invalid': problem !== undefined,
    'aria-describedby': note ? `${id}-note` : undefined,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {required && <span class="muted small"> {t('required')}</span>}
      {choices ? (
        <select {...common}>
          {choices.map((choice) => (
            <option value={choice.value}>{choice.label}</option>
          ))}
        </select>
      ) : isMultiline ? (
        <textarea {...common} rows={Math.min(value.split('\n').length, 12)} placeholder={placeholder} />
      ) : (
        <input {...common} placeholder={placeholder} />
      )}
      {note && (
        <p id={`${id}-note`} class={problem ? 'bad small' : 'muted small'}>
          {note}
        </p>
      )}
    </div>
  );
}

export function ParameterField({
  field,
  ...rest
}: { field: FormField } & Pick<FieldProps, 'value' | 'onChange'>): JSX.Element {
  const { name, description, required, control, choices } = field;
  const plain = (json: string): string => (json.startsWith('"') ? JSON.parse(json) || json : json);
  const byDefault = field.default === undefined ? undefined : t('Default: {0}', plain(field.default));
  const formats: Partial<Record<FormField['control'], string>> = {
    lines: t('One item a line'),
    json: t('JSON'),
    number: t('A number'),
    integer: t('A whole number'),
  };
  const options = [{ value: '', label: byDefault ?? '' }, ...choices.map((value) => ({ value, label: plain(value) }))];
  return (
    <Field
      {...rest}
      label={name}
      required={required}
      hint={description}
      problem={fieldProblem(field, rest.value)}
      placeholder={byDefault ?? formats[control]}
      options={control === 'choice' ? options : undefined}
      isCode={control === 'json'}
      isMultiline={control === 'text' || control === 'lines' || control === 'json'}
    />
  );
}
