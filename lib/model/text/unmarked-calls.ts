// Calls in bare or fenced JSON. Nothing announces them, so they count only by what they name and where they stand.
import { callsIn, ENVELOPE_KEYS, type Found, failedCall, nameIn, type SpecOf } from './calls';
import { matchAt, readJson } from './loose-json';
import { skipSpace } from './tagged-arguments';

export const ENVELOPE_START = `(?:\\[\\s{0,20})?\\{\\s{0,20}["'“]?(?:${ENVELOPE_KEYS.join('|')})["'”]? ?[:：]`;

const NEXT = new RegExp(`(\`{3,9}(?:json[5c]?|tool_?(?:call|code|use)?)?\\s{0,20})?(?=${ENVELOPE_START})`, 'iy');
const FENCE_END = /\}?\s*(?:`{3,9}|`{0,2}$)/y;
const BETWEEN = /\}?\s*(?:[;,]|<\/tool_call>|<\|eo[mt]_id\|>)?/y;

/**
 * Reads the run of calls that begins at `start`. `calls` is empty where the JSON is something else.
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
    const json = readJson(text, at);
    if (json.status !== 'read') {
      const written = text.slice(at, json.end);
      const tool = nameIn(written) ?? '';
      const isDefinition = /^[^{]*\{[^{]*"description"/.test(written);
      // After prose, broken JSON is as likely a sketch, with dots for its arguments.
      if (!specOf(tool) || isDefinition || (json.status === 'broken' && !opensReply))
        return { calls, end, seen: json.end };
      return { calls: [...calls, failedCall(tool, json.status)], end: text.length, seen: text.length };
    }
    const found = callsIn(json.value, false, specOf);
    const close = matchAt(next[1] ? FENCE_END : BETWEEN, text, json.end);
    if (!found || !close) return { calls, end, seen: skipSpace(text, json.end + 1) };
    for (const call of found) calls.push(call);
    end = skipSpace(text, json.end + close[0].length);
  }
  return { calls, end, seen: end };
}
