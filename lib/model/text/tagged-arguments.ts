// Arguments written as tags. It is not XML: nothing is escaped, so a value may hold the very tags that delimit it.
import { branchesOf, propertiesOf } from '../../tools/schema';
import { type Found, failedCall, type SpecOf } from './calls';
import { matchAt, readWholeJson } from './loose-json';

/** Sources of patterns. `open` captures the argument's name. */
export interface TagStyle {
  open: string;
  close(key: string): string;
  /** Begins a call: inside a value, that is one being quoted. */
  begin: string;
  end: string;
  /** Values stand on lines of their own. */
  padded?: boolean;
}

/** A namespace, as in `<｜DSML｜invoke>` or `<minimax:tool_call>`. */
export const PREFIX = '(?:[|｜]DSML[|｜]|\\w{1,12}:)?';

export const PARAMETER_TAGS: TagStyle = {
  open: `<${PREFIX}parameter(?:=| name ?= ?)["']?([\\w.-]{1,80})["']?[^<>\\n]{0,40}>`,
  close: () => `</${PREFIX}parameter>`,
  begin: `<${PREFIX}(?:function[= ]|invoke )`,
  end: `</${PREFIX}(?:function|invoke|tool_call)>`,
};

export const KEY_VALUE_TAGS: TagStyle = {
  open: '<arg_key>\\s?([\\w.-]{1,80})\\s?</arg_key>\\s{0,20}<arg_value>',
  close: () => '</arg_value>',
  begin: '<tool_call>',
  end: '</tool_call>',
};

/** `<read_file><path>…</path></read_file>` */
export function elementTags(tool: string): TagStyle {
  return { open: '<([\\w-]{1,80})>', close: (key) => `</${key}>`, begin: `<${tool}>`, end: `</${tool}>` };
}

const SPACE = /\s*/y;
const AFTER_CALL = new RegExp(`\\s*(?:$|</?${PREFIX}(?:tool_call|function|invoke))`, 'y');

export function skipSpace(text: string, at: number): number {
  return at + (matchAt(SPACE, text, at)?.[0].length ?? 0);
}

/** Reads from the first argument to the end of the call. */
export function readTaggedCall(text: string, start: number, tool: string, style: TagStyle, specOf: SpecOf): Found {
  const schema = specOf(tool)?.parameters;
  const fields = new Map(Object.entries(propertiesOf(schema)));
  const args = new Map<string, unknown>();
  const next = new RegExp(`${style.end}|${style.open}`, 'y');
  for (let at = skipSpace(text, start); ;) {
    const tag = matchAt(next, text, at);
    if (!tag) return giveUp(text, at, tool, style);
    const key = tag[1];
    if (!key) return { calls: [{ tool, args: Object.fromEntries(args) }], end: at + tag[0].length };
    const isAwaited = (name: string): boolean => name !== key && fields.has(name) && !args.has(name);
    const value = readValue(text, at + tag[0].length, key, style, isAwaited);
    if (!value) return { calls: [failedCall(tool, 'cut')], end: text.length };
    const written = style.padded ? value.text.replace(/^\r?\n|\r?\n$/g, '') : value.text;
    args.set(key, typed(written, fields.get(key), schema));
    at = skipSpace(text, value.end);
  }
}

function giveUp(text: string, at: number, tool: string, style: TagStyle): Found {
  const end = matchAt(new RegExp(style.end, 'g'), text, at);
  return { calls: [failedCall(tool, end ? 'broken' : 'cut')], end: end ? end.index + end[0].length : text.length };
}

/**
 * A value ends at the closing tag that balances its opening one and is followed by more of the call.
 * If the call ends with no such tag, the model left it out, and the value ends where the next argument begins.
 */
function readValue(
  text: string,
  start: number,
  key: string,
  style: TagStyle,
  isAwaited: (name: string) => boolean,
): { text: string; end: number } | undefined {
  const close = style.close(key);
  const tags = new RegExp(`(${close})|(${style.end})|(${style.begin})|${style.open}`, 'g');
  const more = new RegExp(`\\s*(?:${style.open}|${style.end})`, 'y');
  let depth = 0;
  let quotedCalls = 0;
  let lastClose: { index: number; next: number } | undefined;
  let unbalanced: { text: string; end: number } | undefined;
  const endingAt = (index: number): { text: string; end: number } => ({
    text:
      lastClose?.next === index
        ? text.slice(start, lastClose.index)
        : text.slice(start, index).replace(style.padded ? /^$/ : /\r?\n$/, ''),
    end: index,
  });

  for (let tag = matchAt(tags, text, start); tag; tag = tags.exec(text)) {
    const [whole, closes, ends, begins, opened = ''] = tag;
    const after = tag.index + whole.length;
    if (closes) {
      if (depth === 0 && matchAt(more, text, after)) return { text: text.slice(start, tag.index), end: after };
      depth = Math.max(0, depth - 1);
      lastClose = { index: tag.index, next: skipSpace(text, after) };
    } else if (begins) quotedCalls++;
    else if (!ends) {
      if (style.close(opened) === close) depth++;
      if (!quotedCalls && isAwaited(opened)) unbalanced ??= endingAt(tag.index);
    } else if (quotedCalls) quotedCalls--;
    else if (lastClose?.next === tag.index || (text[tag.index - 1] === '\n' && matchAt(AFTER_CALL, text, after)))
      return unbalanced ?? endingAt(tag.index);
  }
  return undefined;
}

/** Tags hold only text, so the schema says which values are JSON. */
function typed(written: string, field: unknown, root: unknown): unknown {
  const types = branchesOf(field, root).map(({ type }) => type);
  if (!types.length || types.includes('string') || types.includes(undefined)) return written;
  const reading = readWholeJson(written);
  const isRounded = reading.status === 'read' && Math.abs(Number(written)) > Number.MAX_SAFE_INTEGER;
  return reading.status === 'read' && !isRounded ? reading.value : written;
}
