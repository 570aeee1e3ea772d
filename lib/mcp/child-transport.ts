// The SDK's own stdio transport signals only the process that it started, and only while Reins lives. A server behind
// npx is a grandchild, and Reins may be killed, so this one ends the whole tree either way.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { spawn } from 'cross-spawn';
import type { LocalLaunch } from './launch';

const WINDOWS = process.platform === 'win32';
/** Enough of what a server last printed to show why it ended. */
const LOG_CHARS = 4000;
/** Waits for its input to close, as it does when Reins dies however it dies, and then ends the process group. */
const REAPER = 'read _; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

export class ChildTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Why the server ended, and the last that it printed. */
  ending?: string;
  log = '';

  private child?: ChildProcess;
  private reaper?: ChildProcess;
  private readonly buffer = new ReadBuffer();

  constructor(private readonly launch: LocalLaunch) {}

  async start(): Promise<void> {
    const { command, args, cwd } = this.launch;
    const env = { ...getDefaultEnvironment(), ...this.launch.env } as NodeJS.ProcessEnv;
    const child = spawn(command, args, { cwd, env, detached: !WINDOWS, windowsHide: true });
    this.child = child;
    if (child.pid && !WINDOWS) {
      this.reaper = spawn('/bin/sh', ['-c', REAPER, 'reaper', String(child.pid)], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
      this.reaper.on('error', () => {}).stdin?.on('error', () => {});
    }
    // A write to a dead server fails; `close` reports that.
    child.stdin?.on('error', () => {});
    child.stdout?.on('data', (chunk: Buffer) => this.receive(chunk));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.log = (this.log + text).slice(-LOG_CHARS)));
    child.on('error', (error: NodeJS.ErrnoException) => {
      this.ending ??=
        error.code === 'ENOENT' ? `${command} was not found. Install it, or give its whole path.` : error.message;
    });
    child.on('exit', (code, signal) => {
      this.ending ??= signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`;
      void this.close();
    });
    child.on('close', () => this.onclose?.());
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const { child } = this;
    if (WINDOWS && child?.exitCode === null)
      spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true }).on('error', () => {});
    child?.stdin?.end();
    this.reaper?.stdin?.end();
  }

  private receive(chunk: Buffer): void {
    try {
      this.buffer.append(chunk);
    } catch {
      this.ending ??= 'It sent a message of over 10 MB.';
      void this.close();
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers print a banner or a log line among their messages.
      }
    }
  }
}
