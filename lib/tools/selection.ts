// Which schemas a message brings with it. Every other tool stays a `find_tools` away, and costs nothing.
import type { ToolSpec } from '../core/events';
import { awaitServers, syncServers } from '../mcp';
import { enabled } from './catalogue';
import { SEARCH_PATIENCE_MS } from './registry';
import { specOf, tokensOf } from './schema';
import { isAskedFor, isDescribedBy, searchTools } from './search';
import type { Tool } from './tool';
import { syncUserTools } from './user';

/** Of MCP and user tools. A wrong guess is paid for in every later request, a missed one with a single search. */
const MAX_GUESSES = 5;
const MAX_GUESSED_TOKENS = 1200;
/** How far down a search's results a guess may come from, by what speaks for it. */
const DEPTH = { server: 24, name: 3, description: 2 };
/** A shorter name turns up in ordinary sentences. */
const MIN_SERVER_NAME = 3;
const MAX_HINT_CHARS = 160;
/** What a message asks for is said at its start or its end. Between them lies pasted data. */
const EDGE_CHARS = 1000;
/** A path up to its extension. What a file is called says less than its type: `old-draft.txt` asks for no draft. */
const PATH_STEM = /(?<![\w./\\:-])(?!www\.)[\w./\\-]+(?=\.[a-z][a-z\d]{0,6}\b)/g;

/** The core tools, the modules that `text` calls for, and the few other tools that suit it. */
export async function toolsFor(text: string): Promise<ToolSpec[]> {
  const request = text.length > 2 * EDGE_CHARS ? `${text.slice(0, EDGE_CHARS)}\n${text.slice(-EDGE_CHARS)}` : text;
  const words = new Set(request.match(/[\w-]+/g));
  const guesses = await guessesFor(request, words);
  const prose = request.replace(PATH_STEM, 'x');
  const offered = enabled().modules.filter(
    ({ offered, tools }) =>
      offered && (offered === 'always' || prose.search(offered) >= 0 || tools.some(({ name }) => words.has(name))),
  );
  const listed = [...offered.flatMap(({ tools }) => tools), ...guesses];
  return listed.map(specOf).map((spec) => (spec.name === 'find_tools' ? withHint(spec) : spec));
}

/** What a later message calls for, beyond the tools that the session already knows. */
export async function moreToolsFor(text: string, known: Set<string>): Promise<ToolSpec[]> {
  return (await toolsFor(text)).filter(({ name }) => !known.has(name));
}

async function guessesFor(request: string, words: Set<string>): Promise<Tool[]> {
  const named = syncServers().filter(({ name }) => mentions(request, name));
  await Promise.all([syncUserTools(SEARCH_PATIENCE_MS), awaitServers(named, SEARCH_PATIENCE_MS)]);
  const { tools, builtIn } = enabled();
  if (tools.size === builtIn.size) return [];
  const found = await searchTools(tools, request, DEPTH.server);
  const suited = found.filter(
    (tool, place) =>
      named.some(({ name }) => name === tool.module) ||
      (place < DEPTH.name && isAskedFor(tool, request)) ||
      (place < DEPTH.description && isDescribedBy(tool, request)),
  );
  const spelledOut = [...words].flatMap((word) => (/[_-]/.test(word) && tools.get(word)) || []);
  let room = MAX_GUESSED_TOKENS;
  return [...new Set([...spelledOut, ...suited])]
    .filter(({ name }) => !builtIn.has(name))
    .slice(0, MAX_GUESSES)
    .filter((tool) => (room -= tokensOf(specOf(tool))) >= 0);
}

function mentions(request: string, server: string): boolean {
  const spaced = (text: string): string =>
    text.toLowerCase().replace(/[^a-z\d\p{Script=Han}]+|(?=\p{Script=Han})|(?<=\p{Script=Han})/gu, ' ');
  const name = spaced(server).trim();
  return name.length >= MIN_SERVER_NAME && ` ${spaced(request)} `.replace(/ +/g, ' ').includes(` ${name} `);
}

/** A model searches only for what it has reason to think is there. */
function withHint(spec: ToolSpec): ToolSpec {
  const { modules } = enabled();
  const names = [
    ...modules.filter(({ offered }) => offered instanceof RegExp).map(({ name }) => name),
    ...syncServers().flatMap(({ name, status }) => (status === 'off' ? [] : [name])),
    ...modules.flatMap(({ source, tools }) => (source === 'user' ? tools.map(({ name }) => name) : [])),
  ].join(', ');
  const hint = names.length > MAX_HINT_CHARS ? `${names.slice(0, names.lastIndexOf(',', MAX_HINT_CHARS))}…` : names;
  return hint ? { ...spec, description: `${spec.description} For: ${hint}` } : spec;
}
