import { call, startModel } from '../e2e/support/model';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { FRAME_MS, openTimedPage } from './support/browser';
import { type Benchmark, median } from './support/figure';

const STEPS = 200;
/** Steps side by side. Each waits for two of the column before. */
const WIDTH = 4;
const SAMPLES = 30;

const steps = Array.from({ length: STEPS }, (_, i) => ({
  id: `s${i}`,
  title: `Step ${i}`,
  action: 'manual',
  after: [i - WIDTH, i - WIDTH - 1].filter((earlier) => earlier >= 0).map((earlier) => `s${earlier}`),
}));

export default async function* planPage(): Benchmark {
  const model = await startModel();
  const reins = await startReins({ model });
  const session = await createSession(reins, { model: model.script([call('propose_plan', { steps })]).model });
  await session.post('/messages', { text: 'Plan it', mode: 'plan' });
  const { browser, page, busyMs } = await openTimedPage(reins, `/s/${session.id}`);
  async function* timed(name: string, work: () => Promise<unknown>): Benchmark {
    const times: number[] = [];
    while (times.length < SAMPLES) times.push(await busyMs(work));
    yield { name: `${STEPS} steps: ${name}, main thread`, value: median(times), unit: 'ms', atMost: FRAME_MS };
  }

  const card = page.getByRole('alertdialog');
  await card.getByRole('button', { name: /^101 Step 100/ }).click();
  await card.getByLabel('Title').click();
  yield* timed('a keystroke in the editor', () => page.keyboard.press('x'));
  yield* timed('a turn of the wheel in the editor', () => page.mouse.wheel(0, 100));

  await card.getByRole('button', { name: /^Approve/ }).click();
  await page.getByRole('tab', { name: 'Plan' }).click();
  // Found once, since looking for it again would be counted as the page's own work.
  const progress = await page.getByText(`0 of ${STEPS} steps done`).elementHandle();
  let done = 0;
  yield* timed('a step ending, with the Plan tab open', async () => {
    const { callId } = await session.next('input.requested');
    await session.post(`/answers/${callId}`, { text: 'Done' });
    await progress?.evaluate(
      (node, count) =>
        new Promise<void>((shown) => {
          const look = (): unknown => node.textContent?.startsWith(`${count} of`) && shown();
          new MutationObserver(look).observe(node, { subtree: true, characterData: true, childList: true });
          look();
        }),
      ++done,
    );
  });
  await browser.close();
  await reins.stop();
}
