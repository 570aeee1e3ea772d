// Does the model reach the right tool among hundreds? The tools and requests come from files that the user names.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder } from '../e2e/support/scratch';
import type { StoredEvent } from '../lib/core/events';
import { saveTrace } from './attempt';
import { type Setup, startReinsContender } from './reins';
import { times } from './task';

const SERVER = 'catalogue';
const REQUESTS = 50;
/** A search, a call, and one to spare. */
export const CATALOGUE_ROUNDS = 3;

interface Catalogue {
  /** Holds `tools.json`, a list of `{name, description, parameters}`, and `queries.jsonl`, of `{query, tool}`. */
  folder: string;
  seed: number;
  traces?: string;
}

/** Evenly spaced, beginning with line `seed`, so that tuning and reporting can use different requests. */
export function sampleOf(lines: string[], seed: number): string[] {
  const count = Math.min(REQUESTS, lines.length);
  return times(count, (i) => lines[(Math.floor((i * lines.length) / count) + seed - 1) % lines.length] ?? '');
}

/** A card comes only for arguments that fit the schema. Whether they are the right ones is not judged. */
export function verdictOn(trace: StoredEvent[], tool: string): { shown: boolean; called: boolean } {
  const listings = trace.map((event) => {
    if (event.type === 'epoch.opened') return event.tools;
    return event.type === 'tool.finished' && event.tool === 'find_tools' && event.result;
  });
  return {
    shown: JSON.stringify(listings).includes(`"name":"${tool}"`),
    called: trace.some((event) => event.type === 'approval.requested' && event.tool === tool),
  };
}

export async function measureCatalogue(setup: Setup, { folder, seed, traces }: Catalogue): Promise<string> {
  const sample = sampleOf(readFileSync(join(folder, 'queries.jsonl'), 'utf8').trim().split('\n'), seed);
  const server = {
    command: process.execPath,
    args: [join(import.meta.dirname, 'catalogue-server.mjs'), resolve(folder, 'tools.json')],
  };
  const reins = await startReinsContender({
    ...setup,
    stopsAtCard: true,
    home: { 'mcp.json': JSON.stringify({ mcpServers: { [SERVER]: server } }) },
  });
  const counts = { shown: 0, called: 0, tokens: 0 };
  // Naming a server makes Reins wait for it to start.
  await reins.attempt({ prompt: `Is ${SERVER} connected?` }, scratchFolder());
  for (const [at, { query, tool }] of sample.map((line) => JSON.parse(line)).entries()) {
    const { trace, rounds, tokens } = await reins.attempt({ prompt: query }, scratchFolder());
    const { shown, called } = verdictOn(trace as StoredEvent[], `${SERVER}__${tool}`);
    console.log(
      `${called ? 'pass' : 'FAIL'}  ${tool}: ${shown ? 'shown' : 'not shown'}, ${rounds} rounds, ${tokens} tokens`,
    );
    saveTrace(traces, `${at + 1} ${tool}`, trace);
    counts.shown += Number(shown);
    counts.called += Number(called);
    counts.tokens += tokens;
  }
  await reins.stop();
  return `Of ${sample.length} requests, the model was shown the right tool in ${counts.shown} and called it in ${counts.called}, with ${counts.tokens} tokens in all.`;
}
