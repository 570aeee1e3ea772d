import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ToolError } from '../core/errors';
import { scratchHome } from '../store/scratch';
import type { Rows } from './worker/database.mjs';
import type { Answer, operations } from './worker/main.mjs';

type Operations = typeof operations;

const MAX_HEAP_MIB = 1536;
/** Enough of the process's last words to tell why it ended. */
const KEPT_ERROR_CHARACTERS = 2000;

/** A DuckDB in a process of its own: it holds up no session, stops at once, and gives all its memory back. */
export class Engine {
  readonly folder = mkdtempSync(join(scratchHome(), 'tables-'));
  readonly #child: ChildProcess;
  readonly #kept = new Map<string, unknown>();
  #waiting?: { resolve(answer: Answer): void; reject(error: unknown): void };
  #ended?: { reason: unknown };
  #names = 0;

  constructor() {
    const script = join(dirname(fileURLToPath(import.meta.url)), 'worker', 'main.mjs');
    this.#child = fork(/* turbopackIgnore: true */ script, {
      cwd: this.folder,
      // It needs no key, so it is given none.
      env: { NODE_ENV: 'production', TZ: 'UTC' },
      execArgv: [`--max-old-space-size=${MAX_HEAP_MIB}`],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let errors = '';
    this.#child.stderr?.on('data', (text) => (errors = (errors + text).slice(0, KEPT_ERROR_CHARACTERS)));
    this.#child.on('message', (answer: Answer) => this.#waiting?.resolve(answer));
    this.#child.on('error', (error) => this.stop(error));
    this.#child.on('close', (code) => {
      const tooLarge = 'This needed more memory than a table may use. Select fewer rows or columns, or split the file.';
      this.stop(code && !errors.includes('out of memory') ? new Error(errors) : new ToolError('failed', tooLarge));
      rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(console.error);
    });
    // An idle engine must not keep Reins from exiting. While it works, the pool's timer does.
    this.#child.unref();
    this.#child.channel?.unref();
    (this.#child.stderr as Socket | null)?.unref();
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get alive(): boolean {
    return !this.#ended;
  }

  /** How many things `once` holds. */
  get size(): number {
    return this.#kept.size;
  }

  /** One call at a time. A fault of the file or the query is a `ToolError`. */
  async call<Name extends keyof Operations>(
    name: Name,
    job: Parameters<Operations[Name]>[0],
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    if (this.#ended) throw this.#ended.reason;
    const answer = await new Promise<Answer>((resolve, reject) => {
      this.#waiting = { resolve, reject };
      // A closed channel is reported by `close`, with its cause.
      this.#child.send({ name, job }, () => {});
    });
    if ('fault' in answer) throw new ToolError('failed', answer.fault);
    if ('bug' in answer) throw new Error(answer.bug);
    return answer.value as Awaited<ReturnType<Operations[Name]>>;
  }

  async rows<Row = Rows['rows'][number]>(sql: string): Promise<Row[]> {
    return (await this.call('run', sql)).rows as Row[];
  }

  /** What `make` gave for `key`, for as long as this engine lives. */
  async once<T>(key: unknown[], make: () => Promise<T>): Promise<T> {
    const id = JSON.stringify(key);
    if (!this.#kept.has(id)) this.#kept.set(id, await make());
    return this.#kept.get(id) as T;
  }

  /** An unused name for a table or a file. */
  newName(): string {
    return `reins_${++this.#names}`;
  }

  newFile(): string {
    return join(this.folder, this.newName());
  }

  /** Ends the process. The call in progress, and any later one, throws `reason`. */
  stop(reason?: unknown): void {
    this.#ended ??= { reason };
    this.#child.kill('SIGKILL');
    this.#waiting?.reject(this.#ended.reason);
  }
}
