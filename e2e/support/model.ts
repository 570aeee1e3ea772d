// A scripted model on loopback that speaks OpenAI's Chat Completions. It proves the harness, not the agent.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const API_KEY = 'sk-scripted-0123456789abcdef';

export interface Reply {
  /** A list is streamed one piece a chunk. */
  text?: string | string[];
  reasoning?: string;
  /** `args` is sent as it is if it is a string, so it may be broken JSON. */
  calls?: { name: string; args?: unknown }[];
  /** The pause after each piece of text. */
  gapMs?: number;
  /** Called when all but the end of the reply has been sent. The end waits for it. */
  hold?: () => unknown;
  /** Cuts the connection in place of the end. */
  drop?: boolean;
  finish?: 'stop' | 'tool_calls' | 'length';
  usage?: { input: number; output: number };
  /** Answers with an HTTP error. */
  error?: { status: number; message: string; headers?: Record<string, string> };
}

export interface ChatRequest {
  model: string;
  stream?: boolean;
  messages: { role: string; content: unknown; tool_call_id?: string; tool_calls?: { id: string }[] }[];
  tools?: { function: { name: string } }[];
}

/** Past the end of a list, the model says "Done." `arrivedAt` is when the request had been read, before parsing. */
export type Replies = Reply[] | ((request: ChatRequest, index: number, arrivedAt: number) => Reply | Promise<Reply>);

export interface Script {
  /** The name that the server knows, and the name that Reins knows. */
  name: string;
  model: string;
  /** What it was sent, oldest first. A long benchmark may empty this. */
  requests: ChatRequest[];
}

export interface ScriptedModel {
  url: string;
  /** Serves `replies` under a model name of their own, so tests can share the server. */
  script(replies: Replies): Script;
  stop(): void;
}

export const say = (text: string | string[]): Reply => ({ text });
export const call = (name: string, args: unknown = {}): Reply => ({ calls: [{ name, args }] });
export const fail = (status: number, message: string, headers?: Record<string, string>): Reply => ({
  error: { status, message, headers },
});

/** For a reply that ends only when the test says: `{ text: 'Half', hold: gate.hold }`, then `gate.release()`. */
export function newGate(): { hold(): Promise<void>; release(): void } {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { hold: () => released, release };
}

export async function startModel(): Promise<ScriptedModel> {
  const scripts = new Map<string, { script: Script; replies: Replies; served: number }>();
  const server = createServer({ keepAliveTimeout: 120_000 }, async (incoming, response) => {
    if (incoming.url === '/v1/models')
      return sendJson(response, 200, { data: [...scripts.keys()].map((id) => ({ id, object: 'model' })) });
    if (incoming.url !== '/v1/chat/completions') return refuse(response, 404, `Nothing is at ${incoming.url}`);
    if (incoming.headers.authorization !== `Bearer ${API_KEY}`) return refuse(response, 401, 'Incorrect API key');
    // A server that is killed in mid-request leaves nothing to answer.
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const arrivedAt = performance.now();
    const request: ChatRequest = JSON.parse(body.toString());
    const entry = scripts.get(request.model);
    if (!entry) return refuse(response, 404, `The model ${request.model} does not exist`);
    const { script, replies } = entry;
    const index = entry.served++;
    script.requests.push(request);
    if (!callsArePaired(request)) return refuse(response, 400, 'Each tool call must be followed by one result');
    const reply = (Array.isArray(replies) ? replies[index] : await replies(request, index, arrivedAt)) ?? say('Done.');
    if (reply.error) return refuse(response, reply.error.status, reply.error.message, reply.error.headers);
    await answer(response, request, reply, `${script.name}_${index}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script(replies) {
      const name = `scripted-${scripts.size + 1}`;
      const script = { name, model: `openai/${name}`, requests: [] };
      scripts.set(name, { script, replies, served: 0 });
      return script;
    },
    stop: () => server.close().closeAllConnections(),
  };
}

/** Hosted providers insist on this, so a test must not pass without it. */
function callsArePaired({ messages }: ChatRequest): boolean {
  let waiting = new Set<string | undefined>();
  for (const { role, tool_call_id, tool_calls = [] } of messages) {
    if (role === 'tool' ? !waiting.delete(tool_call_id) : waiting.size > 0) return false;
    if (role !== 'tool') waiting = new Set(tool_calls.map(({ id }) => id));
  }
  return waiting.size === 0;
}

async function answer(response: ServerResponse, request: ChatRequest, reply: Reply, id: string): Promise<void> {
  const pieces = [reply.text ?? []].flat();
  const calls = (reply.calls ?? []).map(({ name, args = {} }, index) => ({
    index,
    id: `call_${id}_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const sentBytes = Number(response.req.headers['content-length'] ?? 0);
  const { input, output } = reply.usage ?? { input: Math.ceil(sentBytes / 4), output: pieces.length + calls.length };
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const finish_reason = reply.finish ?? (calls.length > 0 ? 'tool_calls' : 'stop');
  const envelope = { id, created: 1, model: request.model };

  if (!request.stream) {
    await reply.hold?.();
    if (reply.drop) return void response.destroy();
    const message = { role: 'assistant', content: pieces.join(''), ...(calls.length > 0 && { tool_calls: calls }) };
    return sendJson(response, 200, { ...envelope, choices: [{ index: 0, message, finish_reason }], usage });
  }
  const chunk = (delta: object, choice = {}, rest = {}): string =>
    `data: ${JSON.stringify({ ...envelope, object: 'chat.completion.chunk', choices: [{ index: 0, delta, ...choice }], ...rest })}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk({ role: 'assistant' }));
  if (reply.reasoning) response.write(chunk({ reasoning_content: reply.reasoning }));
  for (const content of pieces) {
    if (response.destroyed) return;
    response.write(chunk({ content }));
    if (reply.gapMs) await sleep(reply.gapMs);
  }
  for (const one of calls) response.write(chunk({ tool_calls: [one] }));
  await reply.hold?.();
  // Ending the socket, unlike destroying it, first delivers what was written.
  if (reply.drop) response.socket?.end();
  else response.end(`${chunk({}, { finish_reason }, { usage })}data: [DONE]\n\n`);
}

function refuse(response: ServerResponse, status: number, message: string, headers = {}): void {
  sendJson(response, status, { error: { message } }, headers);
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
