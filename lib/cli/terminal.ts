import { createInterface } from 'node:readline';

/** What a command needs of the outside, so that tests can stand in for it. */
export interface Terminal {
  /** Standard output, which scripts read. */
  print(text: string): void;
  /** Standard error, which a person reads. */
  tell(text: string): void;
  /** Absent where nobody is there to ask. Gives nothing if the input ends or `signal` aborts first. */
  ask?(prompt: string, signal: AbortSignal): Promise<string | undefined>;
  /** Calls `stop` at the first Ctrl-C or request to end. Gives a function that stops listening. */
  onInterrupt(stop: () => void): () => void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Shows control and direction characters by number, so that a model's text cannot redraw or disguise a question. */
export function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (hidden) => `\\u{${hidden.charCodeAt(0).toString(16)}}`);
}

export function processTerminal(): Terminal {
  const { stdin, stdout, stderr } = process;
  // A reader such as `head` may leave early. The run goes on.
  for (const stream of [stdout, stderr]) stream.on('error', () => {});
  return {
    print: (text) => stdout.write(`${stdout.isTTY ? visible(text) : text}\n`),
    tell: (text) => stderr.write(`${visible(text)}\n`),
    ask: stdin.isTTY && stderr.isTTY ? ask : undefined,
    onInterrupt(stop) {
      const unlisten = (): void => {
        for (const signal of SIGNALS) process.off(signal, interrupted);
      };
      const interrupted = (): void => {
        unlisten();
        stop();
      };
      for (const signal of SIGNALS) process.on(signal, interrupted);
      return unlisten;
    },
  };
}

function ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  if (process.stdin.readableEnded) return Promise.resolve(undefined);
  process.stderr.write(prompt);
  // The terminal's own line editing is left on, so Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  return new Promise<string | undefined>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(undefined));
  }).finally(() => lines.close());
}
