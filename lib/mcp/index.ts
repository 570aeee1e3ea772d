// Keeps the running servers in step with mcp.json and the switches. The file is looked at whenever tools are asked for.
import { basename } from 'node:path';
import { messageOf } from '../core/errors';
import { isObject, sameJson } from '../core/json';
import { singleton } from '../core/singleton';
import { redact } from '../store/secrets';
import { isOn } from '../tools/catalogue';
import type { ServerSummary } from '../tools/overview-schema';
import { waitAtMost } from '../tools/waiting';
import { configStamp, noSuchServer, readConfig } from './config';
import { moduleIdOf, Server } from './server';

/** Seldom enough that a server which can never start costs next to nothing. */
const RETRY_MS = 60_000;

const state = singleton<{ servers: Map<string, Server>; stamp?: string; error?: string }>('mcp', () => ({
  servers: new Map(),
}));

/** Starts and stops servers as needed, and waits for none of them. */
export function syncServers(): Server[] {
  const stamp = configStamp();
  if (stamp !== state().stamp) reload(stamp);
  const servers = [...state().servers.values()];
  for (const server of servers) {
    const wanted = !isDisabled(server) && isOn('module', moduleIdOf(server.name));
    if (wanted && server.status === 'off') server.start();
    if (!wanted && server.status !== 'off') server.stop();
  }
  return servers;
}

function reload(stamp: string): void {
  const { servers } = Object.assign(state(), { stamp, error: undefined });
  try {
    const entries = new Map(Object.entries(readConfig()));
    for (const [name, server] of servers) {
      if (sameJson(entries.get(name), server.entry)) continue;
      server.stop();
      servers.delete(name);
    }
    for (const [name, entry] of entries) if (!servers.has(name)) servers.set(name, new Server(name, entry));
  } catch (error) {
    // A half-edited file leaves what is running as it is.
    state().error = messageOf(error);
  }
}

function isDisabled({ entry }: Server): boolean {
  return isObject(entry) && (entry.disabled === true || entry.enabled === false);
}

/** Waits for each server that is starting, until `patienceMs` after it began. */
export async function awaitServers(servers: Server[], patienceMs: number): Promise<void> {
  for (const { status, started, startedAt } of servers)
    if (status === 'starting') await waitAtMost(started, startedAt + patienceMs - Date.now());
}

/** A server that failed at first has no tools whose call could start it, and the network may since have come back. */
export function retryFailed(servers: Server[]): void {
  for (const server of servers)
    if (server.status === 'failed' && Date.now() - server.startedAt > RETRY_MS) server.start();
}

export function restartServer(name: string): void {
  const server = syncServers().find((one) => one.name === name);
  if (!server) throw noSuchServer(name);
  if (server.status !== 'off') server.start();
}

/** Why mcp.json cannot be read, if it cannot. */
export function configError(): string | undefined {
  return state().error;
}

/** For the page. Arguments, addresses, environments and headers may all hold keys, so none of them is here. */
export function summaryOf(server: Server): ServerSummary {
  const { status, error, title, launch } = server;
  return {
    status,
    error: error && redact(error),
    title,
    target: launch && (launch.transport === 'stdio' ? basename(launch.command) : new URL(launch.url).host),
    disabled: isDisabled(server),
  };
}
