// What the rest of Reins asks about tools. Boot hands in the built-in modules, since some of them import this file.
import { awaitServers, retryFailed, syncServers } from '../mcp';
import type { Server } from '../mcp/server';
import { allModules, enabled, putModule } from './catalogue';
import { LEGAL_NAME, mayBeFrom, nearestNames } from './names';
import type { Tool, ToolModule } from './tool';
import { loadFailureOf, syncUserTools } from './user';

export { specOf } from './schema';

const SUGGESTIONS = 4;
/** How long after a source began to start it is waited for: by a call that needs it, and by a search that might. */
const NEEDED_PATIENCE_MS = 10_000;
export const SEARCH_PATIENCE_MS = 3000;
/** Loading the MCP SDK or the TypeScript compiler holds the event loop, so the first page goes ahead of both. */
const START_DELAY_MS = 300;

/** Call once at boot, with `BUILT_IN_MODULES`. It delays nothing. */
export function startTools(builtIn: ToolModule[]): void {
  for (const module of builtIn) putModule({ ...module, id: module.name, source: 'built-in' });
  setTimeout(() => settleSources().catch(console.error), START_DELAY_MS).unref();
}

/** A tool that is switched on, as far as is known this instant. */
export function toolNow(name: string): Tool | undefined {
  return enabled().tools.get(name);
}

/** A tool that is switched on. Waits for a source that is still starting only if the name may be its. */
export async function findTool(name: string): Promise<Tool | undefined> {
  if (enabled().builtIn.has(name)) return toolNow(name);
  const servers = serversOf(name);
  retryFailed(servers);
  if (servers.length > 0) await awaitServers(servers, NEEDED_PATIENCE_MS);
  else await syncUserTools(NEEDED_PATIENCE_MS, () => toolNow(name) !== undefined);
  return toolNow(name);
}

function serversOf(tool: string): Server[] {
  return syncServers().filter(({ name }) => mayBeFrom(name, tool));
}

export function isSwitchedOff(name: string): boolean {
  return !toolNow(name) && allModules().some(({ tools }) => tools.some((tool) => tool.name === name));
}

export function unknownToolMessage(name: string): string {
  const [server] = serversOf(name);
  if (server?.status === 'off' || isSwitchedOff(name))
    return `The user has switched ${name} off. It can be switched on again in Settings, under Tools.`;
  if (server && server.status !== 'ready') return notReady(server);
  const failure = LEGAL_NAME.test(name) && loadFailureOf(name);
  if (failure) return failure;
  const nearest = nearestNames(name, enabled().tools.keys(), SUGGESTIONS).join(', ');
  return `There is no tool "${name.slice(0, 100)}". The nearest are ${nearest}. find_tools searches all of them.`;
}

function notReady({ name, status, error = '' }: Server): string {
  return `The MCP server ${name} ${status === 'starting' ? 'is still starting.' : `failed: ${error.split('\n')[0]}`}`;
}

/** Brings every source up to date, and says which MCP servers have no tools to show yet. */
export async function settleSources(): Promise<string[]> {
  const servers = syncServers();
  await Promise.all([syncUserTools(SEARCH_PATIENCE_MS), awaitServers(servers, SEARCH_PATIENCE_MS)]);
  retryFailed(servers);
  return servers.filter(({ status }) => status === 'starting').map(notReady);
}
