import { expect, expectAccessible, pair, sendMessage, test } from './support/fixtures';
import { API_KEY, call, say } from './support/model';

test('a newcomer connects a server, checks its model up, and never sees the key again', async ({
  page,
  model,
  ownReins,
}) => {
  const { name } = model.script(({ tools }) =>
    tools?.length === 1 ? call('track_parcel', { code: 'RX-4471' }) : say(['1, ', '2']),
  );
  const reins = await ownReins();
  await pair(page, reins);
  await page.goto(reins.url);

  const card = page.getByRole('region', { name: 'Connect a model' });
  await expect(card).toContainText('not an AI');
  await card.getByLabel('Provider').selectOption('OpenAI-compatible');
  await card.getByLabel('Address').fill(model.url);
  await card.getByLabel('Model (optional)').fill(name);
  await card.getByLabel('API key').fill('sk-wrong');
  await card.getByRole('button', { name: 'Test and use' }).click();
  await expect(card.getByRole('alert')).toContainText('refused the API key');
  await card.getByLabel('API key').fill(API_KEY);
  await card.getByLabel('API key').press('Enter');
  await expect(card).toBeHidden();

  await page.getByRole('button', { name: `Model: ${name}` }).click();
  await page.getByRole('option', { name: 'Keys and servers…' }).click();
  await page.getByRole('button', { name: 'Run check-up' }).click();
  await expect(page.getByRole('definition').nth(2)).toHaveText('Native');
  await page.getByRole('textbox', { name: 'Context window' }).fill('12,000');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Now 12,000 tokens')).toBeVisible();

  await page.getByText('OpenAI-compatible', { exact: true }).click();
  const form = page.getByRole('form', { name: 'OpenAI-compatible' });
  await expect(form.getByLabel('API key')).toHaveValue('');
  await form.getByLabel('Model (optional)').fill(name);
  await form.getByRole('button', { name: 'Test' }).click();
  await expect(form.getByRole('status')).toContainText(`${name} answered`);
  expect(JSON.stringify(await reins.api.call('GET', '/models'))).not.toContain(API_KEY);
  await expectAccessible(page);

  await form.getByRole('button', { name: 'Forget key and address' }).click();
  await expect(page.getByRole('button', { name: 'Model: Rules (not an AI)' })).toBeVisible();
});

test('a mistyped model is explained, and the session goes on with another', async ({ page, model, openSession }) => {
  const other = model.script([say('Second model here.')]);
  await openSession([say('First model here.')]);
  const log = page.getByRole('log', { name: 'Conversation' });
  async function pick(typed: string, option: string): Promise<void> {
    await page.getByRole('button', { name: /^Model: / }).click();
    await page.getByRole('combobox', { name: /^Search, or type/ }).fill(typed);
    await expect(page.getByRole('option', { name: option, exact: true })).toHaveAttribute('aria-selected', 'true');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { name: `Model: ${typed}` })).toBeVisible();
  }

  await sendMessage(page, 'Hello');
  await expect(log).toContainText('First model here.');
  await pick('nonesuch', 'Use openai/nonesuch');
  await sendMessage(page, 'Still there?');
  await expect(log).toContainText('has no model "nonesuch"');
  await pick(other.name, other.name);
  await sendMessage(page, 'And now?');
  await expect(log).toContainText('Second model here.');
  expect(JSON.stringify(other.requests[0])).toContain('First model here.');
});
