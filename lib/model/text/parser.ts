// Splits a model's streamed text into prose, reasoning and calls.
// Each decision waits until the text that it depends on has come, so the result is the same however the stream is cut.
import { CUT_OFF, type Found, type FoundCall, failedCall, type SpecOf } from './calls';
import { isExample } from './examples';
import { matchAt } from './loose-json';
import { mayOpenCall, readMarked, STRAY_TOKEN } from './marked-calls';
import { fencedBlock, inlineCode, QUOTED_LINE, type Span, THOUGHT } from './spans';
import { skipSpace } from './tagged-arguments';
import { readUnmarked, UNMARKED_START } from './unmarked-calls';

export interface Parsed {
  text: string;
  reasoning: string;
  calls: FoundCall[];
  /** The reply began inside a thought, whose opening tag is in the server's template. */
  beganInThought: boolean;
}

/** Enough to hold the longest head of a call, and so to tell a call from a mention of its marker. */
const LOOKAHEAD = 320;
/** How much of the prose before a call is searched for words that make it an example. */
const LOOKBEHIND = 160;
/** Held text is read again once it has grown by this share, which keeps the work linear. */
const REREAD_GROWTH = 1.25;

const TRIGGER = new RegExp(
  `<[\\w/|｜][^<>\\n]{0,120}>|\`+|~{3,}|>|\\[(?:TOOL_CALLS|/?THINK)\\]|\\*{0,2}(?:Action|Observation)\\*{0,2}[:：]|${UNMARKED_START}`,
  'g',
);
const beginningsOf = (word: string): string => [...word].reduceRight((rest, letter) => `${letter}(?:${rest})?`);
/** The end of the text so far, if it may yet become a trigger. */
const UNFINISHED = new RegExp(
  `(?:<(?:[\\w/|｜][^<>\\n]{0,120})?|[\`~]+|\\[\\s{0,20}[\\w./-]{0,80}|(?:\\[\\s{0,20})?\\{\\s{0,20}["'“]?\\w{0,12}["'”]? ?|\\*{1,2}|\\*{0,2}(?:${beginningsOf('Action')}|${beginningsOf('Observation')})\\*{0,2})$`,
  'g',
);
const CALL_CUT_IN_MARKER = /^(?:<[|｜]|<(?:tool_c|function[=_]|invoke )|\[TOOL_)/;
const THOUGHT_TAG = /^(?:<(\/?)think(?:ing)?>|\[(\/?)THINK\])$/;
const INVENTED_RESULT = /^\**Observation|^<(?:tool_response|tool_result|function_results|[|｜]tool.outputs?.begin)/;

export class ReplyParser {
  private readonly parsed: Parsed = { text: '', reasoning: '', calls: [], beganInThought: false };
  /** The text not yet decided on is `held` from `at`. */
  private held = '';
  private at = 0;
  private rereadAt = 0;
  private ended = false;
  private span: Span | undefined;
  hasThought = false;
  private recent = '';

  constructor(
    private readonly specOf: SpecOf,
    private readonly onDelta: (kind: 'text' | 'reasoning', text: string) => void,
  ) {}

  push(chunk: string): void {
    this.held += chunk;
    if (this.held.length < this.rereadAt) return;
    this.read();
    if (this.held.length > LOOKAHEAD) this.rereadAt = Math.max(this.rereadAt, this.held.length * REREAD_GROWTH);
  }

  end(): Parsed {
    this.ended = true;
    this.read();
    const { text, reasoning, calls, beganInThought } = this.parsed;
    return { text: text.trimEnd(), reasoning: reasoning.trim(), calls: voidIfCut(calls), beganInThought };
  }

  private read(): void {
    this.rereadAt = 0;
    while (this.at < this.held.length && (this.span ? this.readSpan(this.span) : this.readProse()));
    this.held = this.held.slice(this.at);
    this.at = 0;
  }

  /** These `read` methods return false to wait for more text. */
  private readSpan(span: Span): boolean {
    const settled = this.settled(span.unfinished);
    const close = matchAt(span.close, this.held, this.at);
    const isClosed = close !== null && close.index < settled;
    const end = isClosed ? close.index + close[0].length : settled;
    if (span !== THOUGHT) this.say(end);
    else {
      const thought = this.held.slice(this.at, isClosed ? close.index : end);
      this.parsed.reasoning += thought;
      if (thought) this.onDelta('reasoning', thought);
      this.at = end;
    }
    if (isClosed) this.span = undefined;
    return isClosed;
  }

  private readProse(): boolean {
    const settled = this.settled(UNFINISHED);
    const trigger = matchAt(TRIGGER, this.held, this.at);
    if (!trigger || trigger.index >= settled) {
      const cut = this.ended && matchAt(UNFINISHED, this.held, Math.max(this.at, settled - LOOKAHEAD));
      this.say(cut && CALL_CUT_IN_MARKER.test(cut[0]) ? cut.index : settled);
      return this.ended && this.at < settled && this.take({ calls: [failedCall(undefined, 'cut')], end: settled });
    }
    this.say(trigger.index);
    const [mark] = trigger;
    const after = this.at + mark.length;
    const startsLine = /(?:^|\n)[ \t]*$/.test(this.recent);

    if (mark === '>') return this.enter(startsLine ? QUOTED_LINE : undefined, after);
    if (/^[`~]/.test(mark)) return this.readCode(mark, startsLine);
    if (/^(?:\[\s*)?\{|^\[.*\($/s.test(mark)) return this.readUnmarkedCalls(undefined, after);
    const thought = THOUGHT_TAG.exec(mark);
    if (thought) return this.readThoughtTag(!!(thought[1] || thought[2]), startsLine, after);
    const standsAsResult = this.parsed.calls.length > 0 || (startsLine && mark.startsWith('<'));
    if (standsAsResult && INVENTED_RESULT.test(mark)) return this.readInventedResult();
    if (matchAt(STRAY_TOKEN, mark, 0)) return this.skipTo(after);
    const isOpener = mayOpenCall(mark, 0, this.specOf) && (startsLine || !mark.includes('Action'));
    return isOpener ? this.readMarkedCalls(startsLine, after) : this.say(after);
  }

  private readCode(mark: string, startsLine: boolean): boolean {
    const after = this.at + mark.length;
    if (mark.length < 3 || !(startsLine || mark[0] === '`'))
      return this.enter(mark[0] === '`' ? inlineCode(mark, this.held.charAt(after)) : undefined, after);
    const opening = matchAt(/[\w-]{0,20}\s{0,20}/y, this.held, after)?.[0] ?? '';
    const first = this.held[after + opening.length];
    if (first === undefined && !this.ended) return false;
    const span = startsLine || opening.includes('\n') ? fencedBlock(mark) : inlineCode(mark, '');
    if (first === '<' && !this.parsed.text) return this.readFencedMarkup(span, after + opening.length);
    return first === '{' || first === '[' ? this.readUnmarkedCalls(span, after) : this.enter(span, after);
  }

  /** Markup in a fence is an example, unless the reply is nothing else. */
  private readFencedMarkup(span: Span, start: number): boolean {
    if (!this.has(start + LOOKAHEAD)) return false;
    if (mayOpenCall(this.held, start, this.specOf)) {
      if (!this.ended) return this.waitForEnd();
      const found = readMarked(this.held, start, true, this.specOf);
      if (found && skipSpace(this.held, found.end) === this.held.length) return this.take(found);
    }
    return this.enter(span, start);
  }

  /** Unmarked calls count at the end of the reply and, without a fence, at its start. */
  private readUnmarkedCalls(fence: Span | undefined, after: number): boolean {
    const found = readUnmarked(this.held, this.at, !this.parsed.text, this.specOf);
    if (!this.has(found.seen + LOOKAHEAD)) return false;
    const isPlaced = found.end === this.held.length || (!fence && !this.parsed.text);
    if (found.calls.length && isPlaced && !isExample(this.recent, false)) return this.take(found);
    if (found.calls.length) return this.say(found.end);
    return fence ? this.enter(fence, after) : this.say(Math.min(Math.max(after, found.seen - 1), this.held.length));
  }

  private readMarkedCalls(startsLine: boolean, after: number): boolean {
    if (!this.has(this.at + LOOKAHEAD)) return false;
    if (!readMarked(this.held.slice(this.at, this.at + LOOKAHEAD), 0, startsLine, this.specOf)) return this.say(after);
    if (!this.ended) return this.waitForEnd();
    const found = readMarked(this.held, this.at, startsLine, this.specOf);
    if (!found) return this.say(after);
    const proseFollows = !!matchAt(/\s*(?!Observation)[^\s<[]/y, this.held, found.end);
    return isExample(this.recent, proseFollows) ? this.say(found.end) : this.take(found);
  }

  private readThoughtTag(closes: boolean, startsLine: boolean, after: number): boolean {
    if (!this.has(after + 1)) return false;
    const next = this.held.charAt(after);
    if (!closes) {
      const startsSentence = /[.!?。！？] ?$/.test(this.recent) && next !== ' ';
      if (!startsLine && !startsSentence && next !== '\n') return this.say(after);
      this.hasThought = true;
      this.span = THOUGHT;
      return this.skipTo(after);
    }
    const isMention = /[ \p{Script=Han}]$/u.test(this.recent) && /[^\n<]/.test(next);
    if (isMention || this.hasThought) return isMention ? this.say(after) : this.skipTo(after);
    // All that came before was reasoning, and its calls were drafts.
    Object.assign(this.parsed, { reasoning: this.parsed.text, text: '', calls: [], beganInThought: true });
    this.hasThought = true;
    this.recent = '';
    return this.skipTo(after);
  }

  /** The model is making up a call's result. That is dropped, up to the end of the thought if it is in one. */
  private readInventedResult(): boolean {
    if (!this.ended) return this.waitForEnd();
    const close = this.hasThought ? null : matchAt(THOUGHT.close, this.held, this.at);
    return this.skipTo(close?.index ?? this.held.length);
  }

  /** Where the text that may still change its meaning begins. */
  private settled(unfinished: RegExp): number {
    const { length } = this.held;
    if (this.ended) return length;
    return matchAt(unfinished, this.held, Math.max(this.at, length - LOOKAHEAD))?.index ?? length;
  }

  private has(length: number): boolean {
    return this.ended || this.held.length >= length;
  }

  private waitForEnd(): false {
    this.rereadAt = Number.POSITIVE_INFINITY;
    return false;
  }

  private take({ calls, end }: Found): true {
    const raw = this.held.slice(this.at, end).trim();
    for (const [index, call] of calls.entries()) this.parsed.calls.push(index ? call : { ...call, raw });
    if (this.parsed.text) this.recent = '\n';
    return this.skipTo(skipSpace(this.held, end));
  }

  private enter(span: Span | undefined, after: number): true {
    this.span = span;
    return this.say(after);
  }

  private skipTo(end: number): true {
    this.at = end;
    return true;
  }

  private say(end: number): true {
    const written = this.held.slice(this.at, end);
    const text = this.parsed.text ? written : written.trimStart();
    if (text) {
      this.parsed.text += text;
      this.recent = (this.recent + text).slice(-LOOKBEHIND);
      this.onDelta('text', text);
    }
    return this.skipTo(end);
  }
}

/** A reply that was cut off may have meant its calls as a whole, so none of them runs. */
export function voidIfCut(calls: FoundCall[]): FoundCall[] {
  return calls.some(({ problem }) => problem === CUT_OFF)
    ? calls.map((call) => ({ ...call, problem: CUT_OFF }))
    : calls;
}
