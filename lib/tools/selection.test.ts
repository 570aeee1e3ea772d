import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '@/e2e/support/scratch';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import type { ToolSpec } from '../core/events';
import { estimateTokens } from '../core/tokens';
import { putModule } from './catalogue';
import { discovery } from './discovery';
import { findTools } from './discovery/find-tools';
import { mail } from './mail';
import { switchTo } from './overview';
import { findTool, startTools, unknownToolMessage } from './registry';
import { moreToolsFor, toolsFor } from './selection';
import { tool } from './tool';
import { web } from './web';

const DESCRIPTIONS = {
  getWeatherForecast: 'The forecast for a city',
  book_hotel: 'Reserve a room',
  cancel_booking: 'Cancel a reservation',
  create_issue: 'Open a ticket in a repository',
  remove_folder: 'Erase a directory',
  kuaidi: '查询快递物流状态',
  multiply: 'The product of two numbers',
};
const input = z.object({ value: z.string().describe('What it is to work on. '.repeat(10)) });
const tools = Object.entries(DESCRIPTIONS).map(([name, description]) =>
  tool({ name: `x__${name}`, description, module: 'x', risk: 'external', input, run: () => null }),
);
startTools([discovery, web, mail]);
putModule({ id: 'mcp:x', name: 'x', description: '', source: 'mcp', tools });

const namesOf = (specs: ToolSpec[]) => specs.map(({ name }) => name);
const CORE = ['find_tools', 'call_tool'];
const find = (query: string, resultTokens = 14_000) =>
  runTool(findTools, { query }, toolContext(scratchFolder(), { resultTokens })) as Promise<{
    tools: ToolSpec[];
    note?: string;
  }>;

test.each([
  ['Will the weather hold in Oslo?', 'x__getWeatherForecast'],
  ['明天北京天气怎么样', 'x__getWeatherForecast'],
  ['帮我订一间酒店', 'x__book_hotel'],
  ['delete directories', 'x__remove_folder'],
  ['我的快递到哪了', 'x__kuaidi'],
  ['shipping status', 'x__kuaidi'],
  ['multiplication', 'x__multiply'],
  ['发邮件', 'send_email'],
  ['x__cancel_booking', 'x__cancel_booking'],
])('"%s" finds %s first', async (query, name) => {
  expect((await find(query)).tools[0]?.name).toBe(name);
});

test('a search gives at most eight, fits a small window, and says so when nothing matches', async () => {
  expect((await find('work web mail tool')).tools).toHaveLength(8);
  const { tools } = await find('work', 400);
  expect(tools.length).toBeGreaterThan(3);
  expect(estimateTokens(JSON.stringify(tools))).toBeLessThan(420);
  expect(await find('zzzz')).toEqual({ tools: [], note: expect.stringContaining('No tool matches') });
});

test.each([
  ['hello', []],
  ['Create a file of notes', []],
  ['Read https://example.com', ['fetch_url', 'search_web']],
  ['把报告发邮件给小王', ['send_email']],
  ['Show old-news.txt and src/mail/web.test.ts', []],
  ['Is example.org or www.example.de up?', ['fetch_url', 'search_web']],
  ['Tell ada.king@example.de', ['send_email']],
  ['Use send_email', ['send_email']],
  ['Find me a hotel', ['x__book_hotel']],
  ['Open a ticket in the shop repository', ['x__create_issue']],
  ['Open the repository', []],
  ['Call x__kuaidi', ['x__kuaidi']],
])('"%s" brings %j', async (text, names) => {
  expect(namesOf(await toolsFor(text))).toEqual([...CORE, ...names]);
});

test('a later message brings only what is new', async () => {
  expect(namesOf(await moreToolsFor('Email me the news', new Set([...CORE, 'fetch_url'])))).toEqual([
    'search_web',
    'send_email',
  ]);
});

test('what is switched off is not listed, found or run', async () => {
  for (const [kind, name] of [
    ['tool', 'send_email'],
    ['module', 'mail'],
  ] as const) {
    switchTo(kind, name, false);
    expect(namesOf([...(await toolsFor('email')), ...(await find('email')).tools])).toEqual(CORE);
    expect(await findTool('send_email')).toBeUndefined();
    expect(unknownToolMessage('send_email')).toMatch(/switched send_email off/);
    switchTo(kind, name, true);
    expect(await findTool('send_email')).toBeDefined();
  }
  expect(() => switchTo('tool', 'nothing', false)).toThrow(/no tool called nothing/);
});
