// The compiled app in Chromium, on a scripted model.
import { chromium, type Page } from '@playwright/test';
import { call, type ScriptedModel, say, startModel } from '../e2e/support/model';
import { type Reins, startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { BROWSER_ARGS, findBrowser } from '../scripts/browser.mjs';
import { type Benchmark, elapsedMs, median } from './support/figure';

const ROUNDS_A_RUN = 30;
const LONG_RUNS = 34;
const OPENINGS = 7;
const SECTIONS = 60;

export default async function* pageFigures(): Benchmark {
  const model = await startModel();
  const reins = await startReins({ model });
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
    yield* script(page, reins);
    yield* opening(page, reins, model);
    yield* streaming(page, reins, model);
  } finally {
    await browser.close();
    await reins.stop();
    model.stop();
  }
}

async function* script(page: Page, { url, token }: Reins): Benchmark {
  await page.goto(`${url}/#token=${token}`, { waitUntil: 'networkidle' });
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const value = sizes.reduce((sum, bytes) => sum + bytes, 0) / 1000;
  yield { name: 'script on the wire before the first message', value, unit: 'kB', atMost: 300 };
}

async function* opening(page: Page, reins: Reins, model: ScriptedModel): Benchmark {
  const names = Array.from({ length: ROUNDS_A_RUN - 1 }, (_, at) => `${at}.txt`);
  const files = Object.fromEntries(names.map((name) => [name, `${name} `.repeat(300)]));
  const sessions = [];
  for (const runs of [1, LONG_RUNS]) {
    const script = model.script((_, round) => {
      script.requests.length = 0;
      const path = names[round % ROUNDS_A_RUN];
      return path ? call('read_file', { path }) : say(`End of run ${(round + 1) / ROUNDS_A_RUN}.`);
    });
    const session = await createSession(reins, { model: script.model, files, contextTokens: 2_000_000 });
    for (let run = 0; run < runs; run++) await session.run('Read every file');
    sessions.push({ id: session.id, end: `End of run ${runs}.`, times: [] as number[] });
  }
  for (let turn = 0; turn < OPENINGS; turn++) {
    for (const { id, end, times } of sessions) {
      await page.goto('about:blank');
      await page.goto(`${reins.url}/s/${id}`, { waitUntil: 'commit' });
      const shown = await page.waitForFunction(
        (text) =>
          [...document.querySelectorAll('[role=log] p')].some(
            (line) => line.textContent === text && line.checkVisibility({ visibilityProperty: true }),
          ) && performance.now(),
        end,
      );
      times.push(Number(await shown.jsonValue()));
    }
  }
  const [short = 0, long = 0] = sessions.map(({ times }) => median(times));
  await page.getByRole('tabpanel').getByText('Round 30').last().waitFor();
  yield { name: 'open a session of 30 rounds', value: short, unit: 'ms' };
  yield { name: 'open one of 1,020 rounds, over that', value: long / short, unit: 'times', atMost: 1.5 };
  yield { name: 'elements on its page', value: await page.locator('*').count(), unit: '', atMost: 5000 };
}

async function* streaming(page: Page, reins: Reins, model: ScriptedModel): Benchmark {
  const section = (at: number): string =>
    `### Step ${at}\n\nA sentence with **weight**, and a \`name\` in it.\n\n- one\n- two\n\n\`\`\`py\nprint(sum(range(${at})))\n\`\`\`\n\n| x | y |\n|---|---|\n| ${at} | 0 |\n\n`;
  const text = Array.from({ length: SECTIONS }, (_, at) => section(at)).join('');
  const script = model.script([{ text: text.match(/.{1,4}/gs) ?? [], gapMs: 5 }]);
  const session = await createSession(reins, { model: script.model });
  await page.goto(`${reins.url}/s/${session.id}`);
  const draws = await page.getByRole('log').evaluateHandle((log) => {
    const frames = new Set<unknown>();
    const note = (): unknown => requestAnimationFrame((time) => frames.add(time));
    new MutationObserver(note).observe(log, { subtree: true, childList: true, characterData: true });
    return frames;
  });
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async (): Promise<number> =>
    (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;

  const before = await busySeconds();
  const seconds = (await elapsedMs(() => session.run('Write'))) / 1000;
  const busy = (100 * ((await busySeconds()) - before)) / seconds;
  const rate = (await draws.evaluate(({ size }) => size)) / seconds;
  yield { name: 'main thread busy while a reply streams', value: busy, unit: '%', atMost: 15 };
  yield { name: 'updates while it streams', value: rate, unit: '/s', atLeast: 8 };
}
