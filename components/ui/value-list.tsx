import type { ReactNode } from 'react';
import { isObject } from '@/lib/core/json';
import { ScrollBox } from './scroll-box';
import { VisibleText } from './visible-text';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

/** Any JSON value, whole: an object field by field, and text as text. */
export function ValueList({ value }: { value: unknown }): ReactNode {
  const fields = Object.entries(isObject(value) ? value : { '': value }).filter(([, item]) => item !== undefined);
  if (!fields.length) return null;
  return (
    <ScrollBox className="max-h-80 rounded-lg border bg-sunken px-3 py-2">
      <dl className="grid grid-cols-[fit-content(35%)_1fr] gap-y-1 font-mono text-xs leading-5">
        {fields.map(([name, item]) => (
          <div key={name} className="contents">
            <dt className="wrap-anywhere pr-4 text-muted empty:pr-0">{name || null}</dt>
            <dd className="wrap-anywhere whitespace-pre-wrap">
              <VisibleText text={textOf(item)} />
            </dd>
          </div>
        ))}
      </dl>
    </ScrollBox>
  );
}
