// What a model reads of a call's result.
import { isObject, nestsDeeperThan } from './json';
import { MAX_CALL_DEPTH } from './limits';
import type { ToolResult } from './result';
import type { Call } from './state';
import { clipToTokens } from './tokens';

/** Sent as it is, since escaping it as JSON would cost tokens and make exact quoting harder. */
const PLAIN_FIELDS = ['content', 'output', 'text'];
const EDIT_TOKENS = 2000;

export function resultText(result: ToolResult): string {
  const data = dataText(result.data);
  if (result.status === 'ok') return data || 'Done.';
  return [`Error (${result.error.code}): ${result.error.message}`, data].filter(Boolean).join('\n');
}

function dataText(data: unknown): string {
  if (data === undefined || data === null) return '';
  if (typeof data === 'string') return data;
  const field = isObject(data) && PLAIN_FIELDS.find((name) => typeof data[name] === 'string' && data[name]);
  if (!field) return JSON.stringify(data);
  const { [field]: plain, ...rest } = data;
  return Object.keys(rest).length ? `${JSON.stringify(rest)}\n${plain}` : String(plain);
}

/** The result, with what the user said or changed on the card. */
export function observationOf({ edited, resolution }: Call, result: ToolResult): string {
  const approved = resolution?.decision === 'approve';
  return [
    approved && edited && `The user changed the arguments to: ${clipToTokens(JSON.stringify(edited), EDIT_TOKENS)}`,
    resultText(result),
    resolution?.feedback && `The user says: ${resolution.feedback}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Tools page their own results. One that runs this far over has not, and is cut here. */
const LEEWAY = 1.5;

/** `result`, or its head if it is far too long for `tokens`. */
export function bounded(result: ToolResult, tokens: number): ToolResult {
  const cut = (text: string): string | undefined =>
    clipToTokens(text, LEEWAY * tokens).length < text.length ? clipToTokens(text, tokens) : undefined;
  const whole = dataText(result.data);
  const text = cut(whole);
  const shallow = nestsDeeperThan(result.data, MAX_CALL_DEPTH) ? { text: whole } : result.data;
  const data = text ? { truncated: true, note: 'This result was too long. Ask for less at a time.', text } : shallow;
  if (result.status === 'ok') return { status: 'ok', data };
  return {
    status: 'error',
    error: { ...result.error, message: cut(result.error.message) ?? result.error.message },
    data,
  };
}
