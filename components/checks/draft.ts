import type { Check } from '@/lib/core/checks';

/** A check as it is being typed. */
export interface Draft {
  kind: Check['kind'];
  path: string;
  lines: string;
  text: string;
  command: string;
}

export const BLANK: Draft = { kind: 'file_exists', path: '', lines: '', text: '', command: '' };

export const FIELDS: Record<Check['kind'], Exclude<keyof Draft, 'kind'>[]> = {
  file_exists: ['path'],
  min_lines: ['path', 'lines'],
  contains: ['path', 'text'],
  unchanged: ['path'],
  command: ['command'],
};

/** The check, once every field of its kind is filled in. */
export function checkOf(draft: Draft): Check | undefined {
  const { kind, text } = draft;
  if (FIELDS[kind].some((field) => !draft[field].trim())) return undefined;
  const [path, lines] = [draft.path.trim(), Number(draft.lines)];
  if (kind === 'command') return { kind, command: draft.command.trim() };
  if (kind === 'contains') return { kind, path, text };
  if (kind === 'min_lines') return Number.isInteger(lines) && lines > 0 ? { kind, path, lines } : undefined;
  return { kind, path };
}
