// REINS_HOME/mcp.json, in the forms that Claude Desktop, Cursor and VS Code write.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { RequestError } from '../core/errors';
import { isObject, type JsonObject } from '../core/json';
import { homePath } from '../store/home';
import { writeHomeFile } from '../store/settings-file';
import { checkEntry } from './launch';

const LISTS = ['mcpServers', 'servers'];
const EMPTY = '{\n  "mcpServers": {}\n}\n';

export const configPath = (): string => homePath('mcp.json');

/** Changes whenever the file does. */
export function configStamp(): string {
  const stats = statSync(configPath(), { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

function configText(): string {
  return (existsSync(configPath()) && readFileSync(configPath(), 'utf8').trim()) || EMPTY;
}

/** The entries by name, not yet checked: a bad one must spoil only itself. */
export function readConfig(): JsonObject {
  return serversIn(parseObject(configText(), configPath())).servers;
}

/** Adds the servers of a pasted config, all or none, and returns their names. The file keeps its comments. */
export function addServers(pasted: string, replace: boolean): string[] {
  const text = pasted.trim();
  // Instructions often show only the lines to put inside the braces.
  const { servers } = serversIn(parseObject(text.startsWith('"') ? `{${text}}` : text, 'config'));
  const names = Object.keys(servers);
  if (names.length === 0 || typeof (servers.command ?? servers.url) === 'string')
    throw new RequestError('bad_request', 'config: name the server, as in {"mcpServers": {"NAME": {"command": …}}}.');
  for (const name of names) {
    if (!/[\p{L}\p{N}]/u.test(name)) throw new RequestError('bad_request', 'config: a name needs a letter or digit.');
    checkEntry(servers[name], `config: ${name}: `);
  }
  editConfig((saved) => {
    const taken = names.filter((name) => Object.hasOwn(saved, name));
    if (taken.length > 0 && !replace)
      throw new RequestError('conflict', `There is already a server called ${taken.join(', ')}. Rename or replace it.`);
    return servers;
  });
  return names;
}

export function removeServer(name: string): void {
  editConfig((saved) => {
    if (!Object.hasOwn(saved, name)) throw noSuchServer(name);
    return { [name]: undefined };
  });
}

export function noSuchServer(name: string): RequestError {
  return new RequestError('not_found', `There is no MCP server called ${name}.`);
}

function editConfig(changes: (saved: JsonObject) => JsonObject): void {
  let text = configText();
  const { path, servers } = serversIn(parseObject(text, configPath()));
  for (const [name, entry] of Object.entries(changes(servers)))
    text = applyEdits(
      text,
      modify(text, [...path, name], entry, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    );
  writeHomeFile('mcp.json', `${text.trim()}\n`);
}

function serversIn(config: JsonObject): { path: string[]; servers: JsonObject } {
  const list = LISTS.find((key) => isObject(config[key]));
  if (list) return { path: [list], servers: config[list] as JsonObject };
  return Object.keys(config).length === 0 ? { path: ['mcpServers'], servers: {} } : { path: [], servers: config };
}

function parseObject(text: string, where: string): JsonObject {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first && isObject(value)) return value;
  // The place is named and not quoted: the text there may be a key.
  const cause = first
    ? `is not valid JSON (${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length})`
    : 'must be a JSON object';
  throw new RequestError('bad_request', `${where} ${cause}.`);
}
