import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client/sqlite3';
import { messageOf } from '../core/errors';
import { counted } from '../core/text';
import type { ApiClient } from '../http/client';
import type { Installation } from '../http/server/start';
import type { ModelGroup, ModelOverview } from '../model/schemas';
import type { SandboxStatus } from '../sandbox/status';
import { homePath } from '../store/home';
import type { Overview } from '../tools/overview-schema';
import { withServer } from './connect';
import type { Terminal } from './terminal';

/** `missing` is something that Reins can work without. */
const MARKS = { fine: '✓', missing: '!', broken: '✗' };
const POLL_MS = 200;

type Finding = [state: keyof typeof MARKS, subject: string, detail: string];

/** Prints a line for each part, and gives whether none is broken. */
export async function doctor(installation: Installation, { print }: Terminal): Promise<boolean> {
  let healthy = true;
  const report = (findings: Finding[]): void => {
    for (const [state, subject, detail] of findings) print(`${MARKS[state]} ${subject}: ${detail}`);
    healthy &&= findings.every(([state]) => state !== 'broken');
  };
  const examine = async (subject: string, findings: Promise<Finding[]>): Promise<void> =>
    report(await findings.catch((error: unknown): Finding[] => [['broken', subject, messageOf(error)]]));

  // The launcher has already refused a Node that is too old.
  report([['fine', 'Node', `${process.versions.node} on ${process.platform} ${process.arch}`]]);
  report([await database()]);
  const served = withServer(installation, async (api) => {
    report([['fine', 'Server', 'it answers']]);
    await examine('Sandbox', sandbox(api));
    await examine('Models', models(api));
    await examine('Tools', tools(api));
    return [];
  });
  await examine('Server', served);
  return healthy;
}

async function database(): Promise<Finding> {
  const path = homePath('reins.db');
  if (!existsSync(path)) return ['fine', 'Database', `${path} will be made`];
  try {
    const client = createClient({ url: pathToFileURL(path).href });
    const { rows } = await client.execute('PRAGMA quick_check(1)').finally(() => client.close());
    if (rows[0]?.[0] !== 'ok') throw new Error(String(rows[0]?.[0]));
    return ['fine', 'Database', `${path} is sound`];
  } catch (error) {
    const remedy = 'Stop Reins, then put a backup in its place, or move it away to start afresh.';
    return ['broken', 'Database', `${path} cannot be read (${messageOf(error)}). ${remedy}`];
  }
}

async function sandbox(api: ApiClient): Promise<Finding[]> {
  const { available, reason, remedy } = await api.call<SandboxStatus>('GET', '/sandbox');
  if (available) return [['fine', 'Sandbox', 'commands run in it']];
  return [['missing', 'Sandbox', ['there is none, so every command asks.', reason, remedy].filter(Boolean).join(' ')]];
}

/** Listing a provider's models tries its address and key, and spends no tokens. */
async function models(api: ApiClient): Promise<Finding[]> {
  const { defaultModel } = await api.call<ModelOverview>('GET', '/models');
  const { groups } = await api.call<{ groups: ModelGroup[] }>('GET', '/models/available');
  const remedy = 'Add a key in Settings, set OPENAI_API_KEY or ANTHROPIC_API_KEY, or start a local model server.';
  return [
    groups.length === 0
      ? ['missing', 'Models', `none is set up, so only \`rules\` works, which is not an AI. ${remedy}`]
      : ['fine', 'Models', `the default is ${defaultModel}`],
    ...groups.map(
      ({ label, models, problem }): Finding =>
        problem ? ['broken', label, problem] : ['fine', label, `it lists ${counted(models.length, 'model')}`],
    ),
  ];
}

async function tools(api: ApiClient): Promise<Finding[]> {
  const { modules, problems, paths } = await api.call<Overview>('GET', '/tools');
  // A server that does not start in time is marked as failed, so this ends.
  if (modules.some(({ server }) => server?.status === 'starting')) return sleep(POLL_MS).then(() => tools(api));
  const servers = modules.flatMap(({ name, server, tools }): Finding[] => {
    if (!server) return [];
    const subject = `MCP server ${name}`;
    if (server.status === 'failed') return [['broken', subject, `${server.error} (it is set up in ${paths.mcp})`]];
    return [
      ['fine', subject, server.status === 'off' ? 'it is switched off' : `it has ${counted(tools.length, 'tool')}`],
    ];
  });
  const none: Finding[] = problems.mcp.length > 0 ? [] : [['fine', 'MCP servers', `none is listed in ${paths.mcp}`]];
  const unloaded = Object.values(problems).flatMap((list) =>
    list.map(({ path, error }): Finding => ['broken', path, error]),
  );
  return [...(servers.length > 0 ? servers : none), ...unloaded];
}
