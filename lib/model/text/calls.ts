// What every dialect comes down to.
import type { ToolSpec } from '../../core/events';
import { isObject, type JsonObject } from '../../core/json';
import type { Reply } from '../decider';
import { readWholeJson } from './loose-json';

export type FoundCall = Reply['calls'][number];
export type SpecOf = (name: string) => ToolSpec | undefined;

/** The calls that a stretch of text holds, and where it ends. */
export interface Found {
  calls: FoundCall[];
  end: number;
}

/** Calls that were read whole, or the tool whose call was not. */
export type Reading = ({ status: 'read' } & Found) | { status: 'cut' | 'broken'; tool: string; end: number };

export const CUT_OFF =
  'The reply ended before its tool call was complete, so nothing in it was run. Send the call again, whole. If it is long, split the work into smaller calls.';
export const UNREADABLE =
  'The tool call could not be read, so it was not run. Send it again as valid JSON, with quotes and backslashes inside strings escaped.';
/** Stands for the name of a call that ended, or broke, before giving one. */
export const NAMELESS = 'unknown';

const NAME_KEYS = ['name', 'tool', 'tool_name', 'action', 'function'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'inputs', 'input', 'action_input', 'tool_input', 'params'];
const ASIDE_KEYS = ['thought', 'thoughts', 'reasoning', 'reason', 'explanation', 'type', 'id'];
/** With one of these, unmarked JSON is a tool's definition or the record of a call. */
const NOT_A_CALL_KEYS = ['description', 'result', 'output', 'status', 'error'];
/** The keys with which a call in JSON may begin. */
export const ENVELOPE_KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, ...ASIDE_KEYS, 'tool_calls', 'tool_call'];

const NAME_MEMBER = new RegExp(`\\b(?:${NAME_KEYS.join('|')})["'”]?\\s?[:：]\\s{0,9}["'“]([\\w.-]{1,80})["'”]`);

/** Some models put the namespace of their training before a name, and a count after it. */
export function toolName(written: string): string {
  return written.trim().replace(/^(?:functions|tools|default_api)\.|:\d+$/g, '');
}

/** The tool that a call names, where its JSON cannot be read. */
export function nameIn(json: string): string | undefined {
  const name = NAME_MEMBER.exec(json)?.[1];
  return name && toolName(name);
}

export function failedCall(tool: string | undefined, status: 'cut' | 'broken'): FoundCall {
  return { tool: tool || NAMELESS, args: {}, problem: status === 'cut' ? CUT_OFF : UNREADABLE };
}

/** Arguments may be encoded twice, as a string of JSON. */
export function callWith(tool: string, args: unknown): FoundCall {
  if (typeof args !== 'string') return { tool, args: args ?? {} };
  if (!args.trim()) return { tool, args: {} };
  const inner = readWholeJson(args);
  return inner.status === 'read' ? { tool, args: inner.value } : failedCall(tool, 'broken');
}

/**
 * The calls that a JSON value spells, or nothing if it is something else.
 * Without a marker round it, it must name a known tool and give it arguments.
 */
export function callsIn(value: unknown, marked: boolean, specOf: SpecOf): FoundCall[] | undefined {
  if (Array.isArray(value)) {
    const calls = value.map((item) => callsIn(item, marked, specOf));
    return calls.length && calls.every((found) => found !== undefined) ? calls.flat() : undefined;
  }
  if (!isObject(value)) return undefined;
  const inner = value.tool_calls ?? value.tool_call ?? value.function;
  if (typeof inner === 'object') return callsIn(inner, marked, specOf);

  const nameKey = NAME_KEYS.find((key) => typeof value[key] === 'string');
  if (!nameKey) return undefined;
  const tool = toolName(String(value[nameKey])) || NAMELESS;
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  const others = without(value, [nameKey, argumentKey, ...ASIDE_KEYS]);
  if (
    !marked &&
    (!specOf(tool) || !argumentKey || NOT_A_CALL_KEYS.some((key) => key in value) || isSchema(value[argumentKey]))
  )
    return undefined;
  return [callWith(tool, argumentKey ? value[argumentKey] : others)];
}

function without(value: JsonObject, keys: (string | undefined)[]): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
}

function isSchema(value: unknown): boolean {
  return isObject(value) && value.type === 'object' && isObject(value.properties);
}
