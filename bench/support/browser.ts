import { type Browser, chromium, type Page } from '@playwright/test';
import { pair } from '../../e2e/support/fixtures';
import type { Reins } from '../../e2e/support/reins';
import { BROWSER_ARGS, findBrowser } from '../../scripts/browser.mjs';

export const FRAME_MS = 16.7;

export interface TimedPage {
  browser: Browser;
  page: Page;
  /** The processor time that the page's main thread spends on `work` and on drawing its result. */
  busyMs(work: () => Promise<unknown>): Promise<number>;
}

export async function openTimedPage(reins: Reins, path: string): Promise<TimedPage> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGS });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
  await pair(page, reins);
  await page.goto(reins.url + path);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function total(): Promise<number> {
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
  }
  async function busyMs(work: () => Promise<unknown>): Promise<number> {
    const before = await total();
    await work();
    return (await total()) - before;
  }
  return { browser, page, busyMs };
}
