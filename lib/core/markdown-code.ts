// Text as Markdown code, whatever backticks it holds.

function ticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function code(text: string): string {
  const ticks = ticksFor(text, 1);
  const pad = ticks.length > 1 ? ' ' : '';
  return `${ticks}${pad}${text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? ' ' : gap))}${pad}${ticks}`;
}

export function block(text: string, language = ''): string {
  const ticks = ticksFor(text, 3);
  return `${ticks}${language}\n${text.trimEnd()}\n${ticks}`;
}
