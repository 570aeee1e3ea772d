// Calls in bare or fenced JSON or Python. Nothing announces them, so they count only by what they name and where they stand.
import { callsIn, ENVELOPE_KEYS, type Found, failedCall, nameIn, type Reading, type SpecOf } from './calls';
import { matchAt, readJson } from './loose-json';
import { PYTHON_LIST_START, pythonNameAt, readPythonCalls } from './python-calls';
import { skipSpace } from './tagged-arguments';

const ENVELOPE_START = `(?:\\[\\s{0,20})?\\{\\s{0,20}["'“]?(?:${ENVELOPE_KEYS.join('|')})["'”]? ?[:：]`;
export const UNMARKED_START = `${ENVELOPE_START}|${PYTHON_LIST_START}`;

const NEXT = new RegExp(`(\`{3,9}(?:json[5c]?|tool_?(?:call|code|use)?)?\\s{0,20})?(?=${UNMARKED_START})`, 'iy');
const FENCE_END = /\}?\s*(?:`{3,9}|`{0,2}$)/y;
const BETWEEN = /\}?\s*(?:[;,]|<\/tool_call>|<\|eo[mt]_id\|>)?/y;

/**
 * Reads the run of calls that begins at `start`. `calls` is empty where the text is something else.
 * `seen` is how far it looked.
 */
export function readUnmarked(
  text: string,
  start: number,
  opensReply: boolean,
  specOf: SpecOf,
): Found & { seen: number } {
  const calls: Found['calls'] = [];
  let end = start;
  for (let next = matchAt(NEXT, text, end); next; next = matchAt(NEXT, text, end)) {
    const at = end + next[0].length;
    const reading = (pythonNameAt(text, at) ? readPython : readEnvelope)(text, at, specOf);
    if (reading.status !== 'read') {
      // After prose, a broken call is as likely a sketch, with dots for its arguments.
      if (!specOf(reading.tool) || (reading.status === 'broken' && !opensReply))
        return { calls, end, seen: reading.end };
      return { calls: [...calls, failedCall(reading.tool, reading.status)], end: text.length, seen: text.length };
    }
    const close = matchAt(next[1] ? FENCE_END : BETWEEN, text, reading.end);
    if (!reading.calls.length || !close) return { calls, end, seen: skipSpace(text, reading.end + 1) };
    for (const call of reading.calls) calls.push(call);
    end = skipSpace(text, reading.end + close[0].length);
  }
  return { calls, end, seen: end };
}

function readEnvelope(text: string, at: number, specOf: SpecOf): Reading {
  const json = readJson(text, at);
  if (json.status === 'read') return { ...json, calls: callsIn(json.value, false, specOf) ?? [] };
  const written = text.slice(at, json.end);
  const isDefinition = /^[^{]*\{[^{]*"description"/.test(written);
  return { ...json, tool: (!isDefinition && nameIn(written)) || '' };
}

/** Code such as `[len(row)]` is left at its bracket. */
function readPython(text: string, at: number, specOf: SpecOf): Reading {
  return specOf(pythonNameAt(text, at) ?? '') ? readPythonCalls(text, at) : { status: 'broken', tool: '', end: at };
}
