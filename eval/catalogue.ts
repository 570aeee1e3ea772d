// Does the model reach the right tool among hundreds? The tools and requests come from files that the user names.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder } from '../e2e/support/scratch';
import type { StoredEvent } from '../lib/core/events';
import { type Setup, startReinsContender } from './reins';
import { times } from './task';

const SERVER = 'catalogue';
const REQUESTS = 50;
/** A search, a call, and one to spare. */
const ROUNDS = 3;

/** `folder` holds `tools.json`, a list of `{name, description, parameters}`, and `queries.jsonl`, of `{query, tool}`. */
export async function measureCatalogue(setup: Setup, folder: string): Promise<string> {
  const all = readFileSync(join(folder, 'queries.jsonl'), 'utf8').trim().split('\n');
  const count = Math.min(REQUESTS, all.length);
  const sample = times(count, (i) => all[Math.floor((i * all.length) / count)] ?? '');
  const server = {
    command: process.execPath,
    args: [join(import.meta.dirname, 'catalogue-server.mjs'), resolve(folder, 'tools.json')],
  };
  const reins = await startReinsContender({
    ...setup,
    maxRounds: ROUNDS,
    stopsAtCard: true,
    home: { 'mcp.json': JSON.stringify({ mcpServers: { [SERVER]: server } }) },
  });
  const counts = { shown: 0, called: 0, tokens: 0 };
  // Naming a server makes Reins wait for it to start.
  await reins.attempt({ prompt: `Is ${SERVER} connected?` }, scratchFolder());
  for (const { query, tool } of sample.map((line) => JSON.parse(line))) {
    const { trace, tokens } = await reins.attempt({ prompt: query }, scratchFolder());
    const name = `${SERVER}__${tool}`;
    const shown = JSON.stringify(trace).includes(name);
    // It is enough that the call was made, with arguments that fit the schema.
    const called = (trace as StoredEvent[]).some((event) => event.type === 'approval.requested' && event.tool === name);
    console.log(`${called ? 'pass' : 'FAIL'}  ${tool}: ${shown ? 'shown' : 'not shown'}, ${tokens} tokens`);
    counts.shown += Number(shown);
    counts.called += Number(called);
    counts.tokens += tokens;
  }
  await reins.stop();
  return `Of ${sample.length} requests, the model was shown the right tool in ${counts.shown} and called it in ${counts.called}, with ${counts.tokens} tokens in all.`;
}
