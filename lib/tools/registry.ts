// What the rest of Reins asks about tools. Boot hands in the built-in modules, since some of them import this file.
import { allModules, enabled, putModule } from './catalogue';
import { nearestNames } from './names';
import type { Tool, ToolModule } from './tool';
import { syncUserTools } from './user';

export { specOf } from './schema';

const SUGGESTIONS = 4;

/** Call once at boot, with `BUILT_IN_MODULES`. It delays nothing. */
export function startTools(builtIn: ToolModule[]): void {
  for (const module of builtIn) putModule({ ...module, id: module.name, source: 'built-in' });
  void syncUserTools();
}

/** A tool that is switched on, as far as is known this instant. */
export function toolNow(name: string): Tool | undefined {
  return enabled().tools.get(name);
}

/** A tool that is switched on. Waits for a source that is still starting only if the name may be its. */
export async function findTool(name: string): Promise<Tool | undefined> {
  await syncUserTools(
    toolNow(name) &&
      !name.includes('__') &&
      allModules().some(({ source, tools }) => source === 'built-in' && tools.some((tool) => tool.name === name))
      ? 0
      : undefined,
  );
  return toolNow(name);
}

export function unknownToolMessage(name: string): string {
  if (allModules().some(({ tools }) => tools.some((tool) => tool.name === name)))
    return `The user has switched ${name} off. It can be switched on again on the Tools page.`;
  const nearest = nearestNames(name, enabled().tools.keys(), SUGGESTIONS).join(', ');
  return `There is no tool "${name.slice(0, 100)}". The nearest are ${nearest}. find_tools searches all of them.`;
}

/** Brings every source up to date, and names the MCP servers that are still starting. */
export async function settleSources(): Promise<string[]> {
  await syncUserTools();
  return [];
}
