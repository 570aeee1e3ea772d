import { RequestError } from '../core/errors';
import { mapStrings } from '../core/json';
import { configError, summaryOf, syncServers } from '../mcp';
import { configPath } from '../mcp/config';
import { moduleIdOf } from '../mcp/server';
import { homePath } from '../store/home';
import { redact } from '../store/secrets';
import { allModules, type Entry, isOn, setSwitch } from './catalogue';
import type { ModuleSummary, Overview } from './overview-schema';
import { SEARCH_PATIENCE_MS } from './registry';
import { specOf, tokensOf } from './schema';
import { findSkills } from './skills/library';
import { syncUserTools, userToolErrors } from './user';

/** The page shows a line or two of each. */
const DESCRIPTION_CHARS = 400;

/** Every module and tool, whether on or off, and whatever failed to load. With `workspace`, its skills too. */
export async function overview(workspace?: string): Promise<Overview> {
  const [{ skills, problems }] = await Promise.all([findSkills(workspace), syncUserTools(SEARCH_PATIENCE_MS)]);
  const servers = syncServers().map((server): ModuleSummary => {
    const id = moduleIdOf(server.name);
    const tools = allModules().find((module) => module.id === id)?.tools ?? [];
    return {
      ...summarise({ id, name: server.name, description: '', source: 'mcp', tools }),
      server: summaryOf(server),
    };
  });
  const error = configError();
  const others = allModules().filter(({ source }) => source !== 'mcp');
  const whole: Overview = {
    modules: [...others.map(summarise), ...servers],
    skills: skills.map(({ name, description }) => ({ name, description })),
    paths: { workspace, mcp: configPath(), tools: homePath('tools'), skills: homePath('skills') },
    problems: { mcp: error ? [{ path: configPath(), error }] : [], tools: userToolErrors(), skills: problems },
  };
  return mapStrings(whole, redact) as Overview;
}

function summarise({ id, name, description, source, offered, tools }: Entry): ModuleSummary {
  return {
    id,
    name,
    description,
    source,
    always: offered === 'always',
    on: isOn('module', id),
    tools: tools.map((tool) => ({
      name: tool.name,
      description: tool.description.slice(0, DESCRIPTION_CHARS),
      risk: tool.risk,
      tokens: tokensOf(specOf(tool)),
      on: isOn('tool', tool.name),
    })),
  };
}

/** Switches a module, by its id, or a tool. An MCP server runs only while it is on. */
export function switchTo(kind: 'module' | 'tool', name: string, on: boolean): void {
  const known =
    kind === 'tool'
      ? allModules().flatMap(({ tools }) => tools.map((tool) => tool.name))
      : [...allModules().map(({ id }) => id), ...syncServers().map((server) => moduleIdOf(server.name))];
  if (!known.includes(name)) throw new RequestError('not_found', `There is no ${kind} called ${name}.`);
  setSwitch(kind, name, on);
  syncServers();
}
