// From one entry of mcp.json to what is needed to reach that server.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { RequestError } from '../core/errors';
import { mapStrings } from '../core/json';
import { homeFolder } from '../store/home';

/** Without these, npx and uvx cannot fetch a server on a network with a proxy or a mirror. */
const NETWORK_SETTINGS =
  /^((https?|no|all)_proxy|node_extra_ca_certs|ssl_cert_file|npm_config_registry|uv_(default_)?index(_url)?|lang|tmpdir)$/i;

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const texts = z.record(z.string(), text).default({});

const Entry = z.object({
  command: z.string().trim().min(1).optional(),
  args: z.array(text).default([]),
  env: texts,
  envFile: z.string().optional(),
  cwd: z.string().optional(),
  url: z.string().optional(),
  serverUrl: z.string().optional(),
  headers: texts,
  type: z.string().optional(),
});
type Entry = z.infer<typeof Entry>;

export interface LocalLaunch {
  transport: 'stdio';
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

export interface RemoteLaunch {
  transport: 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
}

export type Launch = LocalLaunch | RemoteLaunch;

export function checkEntry(raw: unknown, prefix = ''): Entry {
  const parsed = Entry.safeParse(raw);
  if (parsed.data && (parsed.data.command ?? parsed.data.url ?? parsed.data.serverUrl)) return parsed.data;
  const problems = parsed.error?.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
  throw new RequestError('bad_request', `${prefix}${problems ?? 'It needs a "command" or a "url".'}`);
}

/** Throws, with what to mend, if the entry cannot be used. */
export function launchOf(raw: unknown): Launch {
  const entry = mapStrings(checkEntry(raw), fillIn) as Entry;
  return entry.command ? local(entry, entry.command) : remote(entry);
}

function local({ args, env, envFile, cwd = '.' }: Entry, line: string): LocalLaunch {
  const folder = resolve(homeFolder(), expandHome(cwd));
  if (!existsSync(folder)) throw new Error(`Its cwd, ${folder}, does not exist.`);
  // Cursor takes a whole command line as `command`.
  const whole = args.length === 0 && !(isAbsolute(line) && existsSync(line));
  const words = whole
    ? Array.from(line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), (m) => m[1] ?? m[2] ?? m[0])
    : [line, ...args];
  const [command = line, ...rest] = words.map(expandHome);
  const fromFile = envFile ? parseEnv(readFileSync(resolve(folder, expandHome(envFile)), 'utf8')) : {};
  const network = Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_SETTINGS.test(name)));
  return {
    transport: 'stdio',
    command,
    args: rest,
    env: { ...network, ...fromFile, ...env } as Entry['env'],
    cwd: folder,
  };
}

function remote({ url, serverUrl, headers, type }: Entry): RemoteLaunch {
  const address = URL.parse(url ?? serverUrl ?? '');
  if (!address || !/^https?:$/.test(address.protocol))
    throw new Error('Its "url" must begin with https:// or http://.');
  const legacy = type ? type === 'sse' : /\/sse\/?$/.test(address.pathname);
  return { transport: legacy ? 'sse' : 'http', url: address.href, headers };
}

function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

/** Fills in variables, written as `${NAME}`, `${env:NAME}` or `${NAME:-default}`. */
function fillIn(value: string): string {
  return value.replace(
    /\$\{(?:env:)?([\w/]+|input:[\w-]+)(?::-([^}]*))?\}/g,
    (whole, name: string, fallback?: string) => {
      const known: NodeJS.Dict<string> = { userHome: homedir(), pathSeparator: sep, '/': sep, ...process.env };
      const filled = known[name] || fallback;
      if (filled !== undefined) return filled;
      throw new Error(
        name.startsWith('workspaceFolder')
          ? `${whole} has no value here, since one server serves every workspace. Write the folder's path.`
          : `${whole} is not set. Write its value in its place, or set it before starting Reins.`,
      );
    },
  );
}
