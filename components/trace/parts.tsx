// What the inspector is built from.
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { CodeBlock } from '@/components/ui/code-block';
import { isObject } from '@/lib/core/json';
import { messages } from './messages';

/** Laying out more text than this at once would stall the page. */
const MAX_CHARACTERS = 200_000;

export type Fact = [label: string, value: string | number | undefined | false];

export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-xs">
      {facts.map(
        ([label, value]) =>
          !!value && (
            <div key={label} className="contents">
              <dt className="text-muted">{label}</dt>
              <dd className="wrap-anywhere whitespace-pre-wrap tabular-nums">{value.toLocaleString('en')}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Text as it is, and anything else as JSON. */
export function Value({ value }: { value: unknown }): ReactNode {
  const t = useMessages(messages);
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return (
    <>
      <CodeBlock
        wrap
        code={text.slice(0, MAX_CHARACTERS)}
        language={typeof value === 'string' ? undefined : 'json'}
        className="max-h-60"
      />
      {text.length > MAX_CHARACTERS && <p className="text-muted text-xs">{t.cutShort}</p>}
    </>
  );
}

/** Draws nothing without a value. Fields that are texts of several lines are shown apart, unescaped. */
export function Part({ title, value }: { title: string; value: unknown }): ReactNode {
  if (value === undefined || value === '' || (Array.isArray(value) && !value.length)) return null;
  const fields = isObject(value) ? Object.entries(value) : [];
  const long = fields.filter(([, field]) => typeof field === 'string' && field.includes('\n'));
  const short = fields.filter((field) => !long.includes(field));
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <p className="font-medium text-xs">{title}</p>
      {(!long.length || short.length > 0) && <Value value={long.length ? Object.fromEntries(short) : value} />}
      {long.map(([name, text]) => (
        <div key={name}>
          <p className="mb-1 font-mono text-muted text-xs">{name}</p>
          <Value value={text} />
        </div>
      ))}
    </div>
  );
}
