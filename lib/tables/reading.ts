import type { Profile } from './profile';
import type { Column } from './table';
import { quoted } from './wording';

/** How a column of text becomes values. */
export interface Reading extends Pick<Column, 'type' | 'notes' | 'ambiguity'> {
  sql: string;
}

export function asText({ cell }: Profile, ...notes: string[]): Reading {
  return { type: 'text', sql: cell, notes };
}

export function ambiguous(profile: Profile, ambiguity: string): Reading {
  return { ...asText(profile, ambiguity), ambiguity };
}

export function at({ row, text }: { row: number; text: string }): string {
  return `${quoted(text)} in row ${row}`;
}
