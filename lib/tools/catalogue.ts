// Every tool that exists, whoever supplied it, and which of them the user has switched off.
import { z } from 'zod';
import { singleton } from '../core/singleton';
import { settingsFile } from '../store/settings-file';
import type { Tool, ToolModule } from './tool';

export interface Entry extends Omit<ToolModule, 'offered'> {
  /** Only a built-in module says. The tools of any other are offered one by one, as they suit a message. */
  offered?: ToolModule['offered'];
  /** Unique across sources: an MCP server may be called `files` too. */
  id: string;
  source: 'built-in' | 'user' | 'mcp';
}

/** What is switched on. A new object after every change, so it can key a cache. */
export interface Enabled {
  modules: Entry[];
  tools: Map<string, Tool>;
  builtIn: Set<string>;
}

const names = z.array(z.string()).default([]);
const switches = settingsFile('switches.json', z.object({ modulesOff: names, toolsOff: names }));

const catalogue = singleton<{ entries: Map<string, Entry>; enabled?: Enabled }>('tool-catalogue', () => ({
  entries: new Map(),
}));

export function putModule(entry: Entry): void {
  catalogue().entries.set(entry.id, entry);
  catalogue().enabled = undefined;
}

export function removeModule(id: string): void {
  if (catalogue().entries.delete(id)) catalogue().enabled = undefined;
}

export function allModules(): Entry[] {
  return [...catalogue().entries.values()];
}

export function isOn(kind: 'module' | 'tool', name: string): boolean {
  return !switches.read()[`${kind}sOff`].includes(name);
}

export function setSwitch(kind: 'module' | 'tool', name: string, on: boolean): void {
  const saved = switches.read();
  const others = saved[`${kind}sOff`].filter((off) => off !== name);
  switches.write({ ...saved, [`${kind}sOff`]: on ? others : [...others, name] });
  catalogue().enabled = undefined;
}

export function enabled(): Enabled {
  return (catalogue().enabled ??= collectEnabled());
}

function collectEnabled(): Enabled {
  const toolsOff = new Set(switches.read().toolsOff);
  const modules = allModules()
    .filter(({ id }) => isOn('module', id))
    .map((entry) => ({ ...entry, tools: entry.tools.filter(({ name }) => !toolsOff.has(name)) }))
    .filter(({ tools }) => tools.length > 0);
  return {
    modules,
    tools: new Map(modules.flatMap(({ tools }) => tools.map((tool) => [tool.name, tool]))),
    builtIn: new Set(
      modules.flatMap(({ source, tools }) => (source === 'built-in' ? tools.map(({ name }) => name) : [])),
    ),
  };
}
