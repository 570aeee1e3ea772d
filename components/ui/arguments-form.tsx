import { type ComponentProps, type ReactElement, type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { isObject, type JsonObject } from '@/lib/core/json';
import { Field, Input, Select, Textarea } from './field';
import { messages } from './messages';

interface ArgumentsFormProps {
  /** A JSON Schema of an object. */
  schema: JsonObject;
  value: JsonObject;
  onChange(value: JsonObject): void;
}

/** A field for each argument. Inside a `<form>`, a field that cannot be read keeps the form from being submitted. */
export function ArgumentsForm({ schema, value, onChange }: ArgumentsFormProps): ReactNode {
  const t = useMessages(messages);
  const properties = isObject(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required : [];
  return (
    <div className="flex flex-col gap-3">
      {Object.keys({ ...properties, ...value }).map((name) => {
        const property = isObject(properties[name]) ? properties[name] : {};
        const optional = !required.includes(name);
        const set = (next: unknown): void => {
          const { [name]: _, ...others } = value;
          onChange(next === undefined ? others : { ...value, [name]: next });
        };
        const label = (
          <>
            <span className="font-mono text-xs">{name}</span>
            {optional && <span className="ml-2 font-normal text-muted text-xs">{t.optional}</span>}
          </>
        );
        return (
          <Field
            key={name}
            label={label}
            hint={typeof property.description === 'string' ? property.description : undefined}
          >
            {controlFor({ property, optional, value: value[name], set, notSet: t.notSet })}
          </Field>
        );
      })}
    </div>
  );
}

interface Control {
  property: JsonObject;
  optional: boolean;
  value: unknown;
  set(value: unknown): void;
  notSet: string;
}

function controlFor({ property, optional, value, set, notSet }: Control): ReactElement {
  const choices = property.type === 'boolean' ? [true, false] : property.enum;
  if (Array.isArray(choices)) {
    const options = choices.map((choice) => ({ value: JSON.stringify(choice), label: String(choice) }));
    if (optional || value === undefined) options.unshift({ value: '', label: notSet });
    return (
      <Select
        required={!optional}
        options={options}
        value={JSON.stringify(value) ?? ''}
        onChange={(json) => set(json ? JSON.parse(json) : undefined)}
      />
    );
  }
  if (property.type === 'number' || property.type === 'integer') {
    return (
      <Input
        type="number"
        required={!optional}
        step={property.type === 'integer' ? 1 : 'any'}
        value={typeof value === 'number' ? value : ''}
        onChange={({ target }) => set(target.value === '' ? undefined : target.valueAsNumber)}
      />
    );
  }
  if (property.type !== 'string') return <JsonControl required={!optional} json={value} onJson={set} />;
  const text = String(value ?? '');
  // A textarea hands back every line end as a line feed.
  const withLineEnds = (edited: string): string => (text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
  return (
    <Textarea
      rows={1}
      spellCheck={false}
      className="font-mono"
      value={text.replaceAll('\r\n', '\n')}
      onChange={({ target }) => set(target.value === '' && optional ? undefined : withLineEnds(target.value))}
    />
  );
}

function JsonControl({
  json,
  onJson,
  ...props
}: ComponentProps<'textarea'> & { json: unknown; onJson(value: unknown): void }): ReactNode {
  const t = useMessages(messages);
  const [invalid, setInvalid] = useState(false);
  function read(field: HTMLTextAreaElement): void {
    try {
      onJson(field.value.trim() ? JSON.parse(field.value) : undefined);
      field.setCustomValidity('');
    } catch {
      field.setCustomValidity(t.invalidJson);
    }
    setInvalid(field.validity.customError);
  }
  const [initial] = useState(() => JSON.stringify(json, null, 2));
  return (
    <>
      <Textarea
        {...props}
        aria-invalid={invalid}
        spellCheck={false}
        className="font-mono"
        defaultValue={initial}
        onChange={({ target }) => read(target)}
      />
      {invalid && <p className="text-danger text-xs">{t.invalidJson}</p>}
    </>
  );
}
