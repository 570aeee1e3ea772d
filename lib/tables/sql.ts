/** Text as an SQL string. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''").replaceAll('\0', '')}'`;
}

/** Text as the name of a column or table. */
export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Whether all of `value` matches `pattern`, in any letter case. */
export function matches(value: string, pattern: string): string {
  return `regexp_full_match(${value}, ${literal(pattern)}, 'i')`;
}

export function replaced(value: string, pattern: string, replacement: string): string {
  return `regexp_replace(${value}, ${literal(pattern)}, ${literal(replacement)}, 'gi')`;
}

export function extracted(value: string, pattern: string): string {
  return `regexp_extract(${value}, ${literal(pattern)}, 1, 'i')`;
}
