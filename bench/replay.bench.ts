import { call, say, startModel } from '../e2e/support/model';
import { startReins } from '../e2e/support/reins';
import { createSession } from '../e2e/support/session';
import { FRAME_MS, openTimedPage } from './support/browser';
import { type Benchmark, elapsedMs, median } from './support/figure';

const [RUNS, ROUNDS] = [34, 30];
const STEPS = 60;

export default async function* replay(): Benchmark {
  const model = await startModel();
  const reins = await startReins({ model });
  const script = model.script((_, i) =>
    i % ROUNDS < ROUNDS - 1 ? call('read_file', { path: `${i % ROUNDS}.txt` }) : say('That run is **over**.'),
  );
  const files = Object.fromEntries(Array.from({ length: ROUNDS }, (_, i) => [`${i}.txt`, `File ${i}\n`.repeat(100)]));
  const session = await createSession(reins, { model: script.model, files, contextTokens: 2e6 });
  for (let run = 0; run < RUNS; run++) {
    const { outcome } = await session.run('Read the files');
    if (outcome !== 'answered') throw new Error(`Run ${run} ended as ${outcome}.`);
    script.requests.length = 0;
  }

  const { browser, page, busyMs } = await openTimedPage(reins, `/s/${session.id}`);
  const slider = page.getByRole('slider', { name: 'Replay' });
  await page.getByRole('listbox', { name: 'Steps' }).waitFor();
  const opening = await elapsedMs(async () => {
    await page.getByRole('button', { name: 'Replay' }).click();
    await slider.focus();
  });
  yield { name: `open the replay of ${RUNS * ROUNDS} rounds`, value: opening, unit: 'ms' };

  const last = Number(await slider.getAttribute('aria-valuenow'));
  for (const [way, key, end] of [
    ['back', 'ArrowLeft', last - STEPS],
    ['forward', 'ArrowRight', last],
  ] as const) {
    const times: number[] = [];
    while (times.length < STEPS) times.push(await busyMs(() => page.keyboard.press(key)));
    if (Number(await slider.getAttribute('aria-valuenow')) !== end)
      throw new Error('The slider did not follow the keys.');
    yield { name: `a step ${way} near its end, main thread`, value: median(times), unit: 'ms', atMost: FRAME_MS };
  }
  yield { name: 'elements in the page', value: await page.locator('*').count(), unit: '', atMost: 5000 };
  await browser.close();
  await reins.stop();
}
