// Specs import `test` and `expect` from here:
//
//   test('answers', async ({ page, openSession }) => {
//     await openSession([call('read_file', { path: 'a.txt' }), say('It says hi.')], { files: { 'a.txt': 'hi' } });
//     await sendMessage(page, 'Read it');
//     await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('It says hi.');
//   });
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { type Replies, type Script, type ScriptedModel, startModel } from './model';
import { type Reins, type ReinsOptions, startReins } from './reins';
import { createSession, type Session, type SessionOptions } from './session';

export { expect };

type NewSession = (replies?: Replies, options?: SessionOptions) => Promise<Session & { script: Script }>;

interface TestFixtures {
  /** A session whose model follows `replies`. Pass `model: 'rules'` for none. */
  newSession: NewSession;
  /** The same, opened in the page. */
  openSession: NewSession;
  /** A server of the test's own, for one that needs an empty home, no key or other settings. */
  ownReins(options?: ReinsOptions): Promise<Reins>;
}

interface WorkerFixtures {
  model: ScriptedModel;
  /** Shared by the tests of one worker: leave its settings as they were. */
  reins: Reins;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  model: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const model = await startModel();
      await use(model);
      model.stop();
    },
    { scope: 'worker' },
  ],
  reins: [
    async ({ model }, use) => {
      const reins = await startReins({ model });
      await use(reins);
      await reins.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ reins }, use) => use(reins.url),
  // Paired, and failing the test on an uncaught error or on anything that the content security policy blocks.
  page: async ({ page, reins }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const fromOurPage = message.location().url.startsWith('http');
      if (fromOurPage && /Content Security Policy/i.test(message.text())) faults.push(message.text());
    });
    await pair(page, reins);
    await use(page);
    expect(faults).toEqual([]);
  },
  newSession: ({ reins, model }, use) =>
    use(async (replies = [], options = {}) => {
      const script = model.script(replies);
      return { ...(await createSession(reins, { model: script.model, ...options })), script };
    }),
  openSession: ({ page, newSession }, use) =>
    use(async (replies, options) => {
      const session = await newSession(replies, options);
      await page.goto(`/s/${session.id}`);
      return session;
    }),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  ownReins: async ({}, use) => {
    const started: Reins[] = [];
    await use(async (options) => {
      const reins = await startReins(options);
      started.push(reins);
      return reins;
    });
    await Promise.all(started.map((reins) => reins.stop()));
  },
});

/** Gives the page's browser the token of `reins`, as opening its link once would. */
export async function pair(page: Page, { url, token }: Reins): Promise<void> {
  await page.context().addInitScript(
    ([origin, stored]) => {
      if (window === top && location.origin === origin) localStorage.setItem('reins.token', stored);
    },
    [url, JSON.stringify({ state: { token }, version: 0 })] as const,
  );
}

export async function sendMessage(page: Page, text: string): Promise<void> {
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await box.fill(text);
  await box.press('Enter');
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
