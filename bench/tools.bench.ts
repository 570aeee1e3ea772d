import { join } from 'node:path';
import { z } from 'zod';
import { testServer } from '../e2e/support/mcp';
import { type Reins, startReins } from '../e2e/support/reins';
import { scratchFolder } from '../e2e/support/scratch';
import { toolContext } from '../e2e/support/tool-context';
import { putModule } from '../lib/tools/catalogue';
import { findTools } from '../lib/tools/discovery/find-tools';
import { CHINESE_GLOSSARY } from '../lib/tools/search/glossary';
import { toolsFor } from '../lib/tools/selection';
import { tool } from '../lib/tools/tool';
import { type Benchmark, elapsedMs, median } from './support/figure';

const TOOLS = 5000;
const SEARCHES = 200;
const STARTS = 5;
/** Starts differ by about this much from one to the next. */
const NOISE_MS = 100;

/** A small vocabulary, so that most tools match every search: harder than a real catalogue. */
const ENGLISH = [...new Set([...CHINESE_GLOSSARY.values()].flat())];
const CHINESE = [...CHINESE_GLOSSARY.keys()];
let seed = 1;

function words(count: number, from = ENGLISH): string[] {
  return Array.from({ length: count }, () => from[(seed = (seed * 48_271) % 2_147_483_647) % from.length] as string);
}

function madeUpTool(at: number): { name: string; description: string; inputSchema: Record<string, unknown> } {
  const fields = words(4).map((name) => [name, { type: 'string', description: words(10).join(' ') }]);
  return {
    name: `${words(3).join('_')}_${at}`,
    description: words(25).join(' '),
    inputSchema: { type: 'object', properties: Object.fromEntries(fields) },
  };
}

export default async function* tools(): Benchmark {
  const listed = Array.from({ length: TOOLS }, (_, at) => madeUpTool(at));
  const shared = { module: 'many', risk: 'external', input: z.looseObject({}), run: () => null } as const;
  const many = listed.map(({ inputSchema, ...named }) => tool({ ...shared, ...named, parameters: inputSchema }));
  putModule({ id: 'mcp:many', name: 'many', description: '', source: 'mcp', tools: many });
  const context = toolContext(scratchFolder());
  const find = (query: string): unknown => findTools.run({ query }, context, {});

  yield { name: 'index 5,000 tools', value: await elapsedMs(() => find('first')), unit: 'ms' };
  const searches = {
    'find_tools among 5,000, in English': () => find(words(12).join(' ')),
    'find_tools among 5,000, in Chinese': () => find(words(8, CHINESE).join('')),
    'choose a message’s tools among 5,000': () => toolsFor(words(12).join(' ')),
  };
  for (const [name, search] of Object.entries(searches)) {
    const times: number[] = [];
    while (times.length < SEARCHES) times.push(await elapsedMs(search));
    yield { name, value: median(times), unit: 'ms', atMost: 10 };
  }

  const TOOLS_FILE = join(scratchFolder({ 'tools.json': JSON.stringify(listed.slice(0, 500)) }), 'tools.json');
  const mcpServers = {
    large: testServer({ TOOLS_FILE }),
    slow: testServer({ DELAY_MS: '30000' }),
    broken: { command: 'no-such-server' },
  };
  const bare = await firstPageMs(await startReins());
  yield { name: 'from a start to the first page, with no MCP server', value: bare, unit: 'ms' };
  yield {
    name: 'the same with a large, a slow and a broken one',
    value: await firstPageMs(await startReins({ home: scratchFolder({ 'mcp.json': JSON.stringify({ mcpServers }) }) })),
    unit: 'ms',
    atMost: Math.round(bare + NOISE_MS),
  };
}

async function firstPageMs(reins: Reins): Promise<number> {
  const times: number[] = [];
  while (times.length < STARTS)
    times.push(await elapsedMs(() => reins.restart().then(async () => (await fetch(reins.url)).text())));
  await reins.stop();
  return median(times);
}
