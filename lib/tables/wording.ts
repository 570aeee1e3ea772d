const MAX_QUOTED_CHARACTERS = 60;

/** A value from the user's file, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text);
}

export function listed(items: (string | number)[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

/** "row 3" or "rows 3–5" */
export function rowSpan(first: number, last: number): string {
  return first === last ? `row ${first}` : `rows ${first}–${last}`;
}
