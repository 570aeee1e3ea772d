// Calls that a marker announces. Each is a run of wrappers, a head that names the tool, and arguments in JSON, tags or Python.
import { callsIn, callWith, type Found, failedCall, nameIn, type SpecOf, toolName } from './calls';
import { matchAt, readJson } from './loose-json';
import { pythonNameAt, readPythonCalls } from './python-calls';
import {
  elementTags,
  KEY_VALUE_TAGS,
  PARAMETER_TAGS,
  PREFIX,
  readTaggedCall,
  skipSpace,
  type TagStyle,
} from './tagged-arguments';

const WRAPPER_NAME = `${PREFIX}(?:tool_calls?|function_calls?|tool_use)`;
const token = (name: string): string => `<[|｜]${name.replaceAll('_', '[_▁]')}[|｜]>`;
const WRAPPER = `<${WRAPPER_NAME}>|${token('(?:tool_calls?(?:_section)?_begin|python_tag|(?:python|tool_call)_start|tool_call)')}|\\[TOOL_CALLS\\]`;
const END_TOKEN = token('(?:tool_calls?(?:_section)?_end|python_end|eo[mt]_id|im_end)');
const CLOSER = `</${WRAPPER_NAME}>|</function>|</arguments>|${END_TOKEN}`;
const NAME = '([A-Za-z_][\\w.-]{0,79}(?::\\d{1,4})?)';
const FENCE = '(?:```\\w{0,12}\\s*)?';
const SEPARATOR = `${token('(?:tool_sep|tool_call_argument_begin)')}|(?:\\[CALL_ID\\]\\w{1,40})?\\[ARGS\\]`;

const WRAPPERS = new RegExp(`(?:(?:${WRAPPER})\\s*){1,4}${FENCE}`, 'y');
const FUNCTION_HEAD = new RegExp(
  `<${PREFIX}(?:function(=)|(?:function|invoke) name ?= ?)["']?${NAME}["']? ?>\\s*`,
  'y',
);
const ELEMENT_HEAD = /<([\w-]{1,64})>\s*(?=<[\w/]|\{|<?$)/y;
const ACTION_HEAD = new RegExp(
  `\\**Action\\**[:：]\\** *\`?${NAME}\`?\\s*\\**Action Input\\**[:：]\\**\\s*${FENCE}`,
  'y',
);
const CUT_ACTION = new RegExp(`Action: *${NAME}\\s*(?:A[a-zI ]{0,11})?$`, 'y');
const NAME_ELEMENT_HEAD = new RegExp(`<name>${NAME}</name>\\s*<arguments>\\s*`, 'y');
const BARE_HEAD = new RegExp(
  `(?:function${token('tool_sep')})?${NAME}\\s*(?:(?:${SEPARATOR})\\s*)?${FENCE}(?=\\{|<arg_key>|${CLOSER})`,
  'y',
);
const ANY_CLOSER = new RegExp(CLOSER, 'g');
const NEXT_OBJECT = /\s*[;,]?\s*(?=\{)/y;
const LEFTOVERS = new RegExp(`(?:\\s*(?:${CLOSER}|[}\\]]|\`\`\`(?!\\w))){0,12}`, 'y');
/** What is left of a head when the reply ends inside it. */
const CUT_HEAD = /[^\s]{0,120}(?: name[^\s>]{0,80})?\s*(?:`{1,3}\w*\s*)?$/y;

/** Markup that means nothing in prose, and is dropped. */
export const STRAY_TOKEN = new RegExp(END_TOKEN, 'y');
const OPENER = new RegExp(`${WRAPPER}|<${PREFIX}(?:function[= ]|invoke )|\\**Action`, 'y');

export function mayOpenCall(text: string, at: number, specOf: SpecOf): boolean {
  return !!matchAt(OPENER, text, at) || !!specOf(matchAt(/<([\w-]{1,64})>/y, text, at)?.[1] ?? '');
}

/** The calls that begin at `start`, or nothing if the marker there is only being mentioned. */
export function readMarked(text: string, start: number, startsLine: boolean, specOf: SpecOf): Found | undefined {
  const wrappers = matchAt(WRAPPERS, text, start)?.[0] ?? '';
  const at = start + wrappers.length;
  const isMeant = startsLine || /^(?:<[|｜]|\[)|\n/.test(wrappers);
  const found = readHeaded(text, at, specOf) ?? (wrappers ? readWrapped(text, at, isMeant, specOf) : undefined);
  return found && { ...found, end: found.end + (matchAt(LEFTOVERS, text, found.end)?.[0].length ?? 0) };
}

/** The forms that need no wrapper. */
function readHeaded(text: string, at: number, specOf: SpecOf): Found | undefined {
  const withArguments = (head: RegExpExecArray, name: string, style?: TagStyle): Found | undefined => {
    const from = at + head[0].length;
    if (text[from] === '{' || from === text.length) return readJsonArguments(text, from, toolName(name));
    return style && text[from] === '<' ? readTaggedCall(text, from, toolName(name), style, specOf) : undefined;
  };
  const tag = matchAt(FUNCTION_HEAD, text, at);
  if (tag?.[2]) return withArguments(tag, tag[2], { ...PARAMETER_TAGS, padded: !!tag[1] });
  const action = matchAt(ACTION_HEAD, text, at);
  if (action?.[1]) {
    const tool = toolName(action[1]);
    const unreadable = specOf(tool) && { calls: [failedCall(tool, 'broken')], end: text.length };
    return withArguments(action, tool) ?? unreadable;
  }
  const begun = matchAt(CUT_ACTION, text, at)?.[1];
  if (begun && specOf(begun)) return { calls: [failedCall(begun, 'cut')], end: text.length };
  const element = matchAt(ELEMENT_HEAD, text, at);
  if (!element?.[1] || !specOf(element[1])) return undefined;
  const found = withArguments(element, element[1], elementTags(element[1]));
  const close = found && matchAt(new RegExp(`\\s*</${element[1]}>`, 'y'), text, found.end);
  return found && { ...found, end: found.end + (close?.[0].length ?? 0) };
}

function readWrapped(text: string, at: number, isMeant: boolean, specOf: SpecOf): Found | undefined {
  if (matchAt(/\{|\[\s*(?:\{|$)/y, text, at)) return readEnvelopes(text, at, specOf);
  const called = pythonNameAt(text, at);
  if (called && (isMeant || specOf(called))) {
    const python = readPythonCalls(text, at);
    return python.status === 'read' ? python : skipBroken(text, python.end, python.tool);
  }
  const head = matchAt(NAME_ELEMENT_HEAD, text, at) ?? matchAt(BARE_HEAD, text, at);
  if (head?.[1]) {
    const from = at + head[0].length;
    const tool = toolName(head[1]);
    if (text[from] === '{') return readJsonArguments(text, from, tool);
    if (text.startsWith('<arg_key>', from)) return readTaggedCall(text, from, tool, KEY_VALUE_TAGS, specOf);
    // "Between <tool_call> and </tool_call>" is no call of a tool named "and".
    if (from < text.length && (isMeant || specOf(tool))) return { calls: [{ tool, args: {} }], end: from };
  }
  if (!isMeant) return undefined;
  const name = matchAt(/[\w-]{1,64}/y, text, at)?.[0] ?? '';
  const tool = specOf(name) && name;
  if (matchAt(CUT_HEAD, text, at)) return { calls: [failedCall(tool, 'cut')], end: text.length };
  return tool || text[at - 1] === '\n' ? skipBroken(text, at, tool) : undefined;
}

function readEnvelopes(text: string, start: number, specOf: SpecOf): Found {
  const calls: Found['calls'] = [];
  for (let at = start; ;) {
    const json = readJson(text, at);
    const found = json.status === 'read' && callsIn(json.value, true, specOf);
    if (!found) {
      const tool = nameIn(text.slice(at, json.end));
      const failed =
        json.status === 'read'
          ? { calls: [failedCall(tool, 'broken')], end: json.end }
          : skipBroken(text, json.end, tool);
      return { calls: calls.concat(failed.calls), end: failed.end };
    }
    for (const call of found) calls.push(call);
    const gap = matchAt(NEXT_OBJECT, text, skipSpace(text, json.end));
    if (!gap) return spillsOver(text, json.end) ? skipBroken(text, json.end, found[0]?.tool) : { calls, end: json.end };
    at = gap.index + gap[0].length;
  }
}

function readJsonArguments(text: string, at: number, tool: string): Found {
  const json = readJson(text, at);
  return json.status === 'read' && !spillsOver(text, json.end)
    ? { calls: [callWith(tool, json.value)], end: json.end }
    : skipBroken(text, json.end, tool);
}

/** More JSON after the last brace means that a quote or a brace closed too early, and the arguments are not whole. */
function spillsOver(text: string, end: number): boolean {
  return !!matchAt(/[}\]]{0,4}(?:["'\\]|, ?["'])/y, text, end);
}

function skipBroken(text: string, at: number, tool: string | undefined): Found {
  const closer = matchAt(ANY_CLOSER, text, at);
  const isCut = !closer && text.length - at < '</tool_call>'.length;
  return { calls: [failedCall(tool, isCut ? 'cut' : 'broken')], end: closer?.index ?? text.length };
}
