import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { accessToken } from '../store/token';
import { commandToken } from '../store/token-file';
import { route } from './route';

const echo = route({ summary: 'Echo', body: z.object({ items: z.array(z.int()) }) }, ({ body }) => body);

async function post(body, headers = {}, handler = echo) {
  const request = new Request('http://localhost/api/echo', {
    method: 'POST',
    body,
    headers: { host: 'localhost:3000', authorization: `Bearer ${accessToken()}`, ...headers },
  });
  const response = await handler(request, { params: Promise.resolve({}) });
  return { status: response.status, ...(await response.json()) };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.each([
  {},
  { origin: 'http://localhost:3000' },
  { host: '[::1]:8080', origin: 'http://[::1]:8080' },
  { host: '127.0.0.1' },
  { authorization: `bearer ${commandToken()}` },
])('lets its owner in: %#', async (headers) => {
  expect(await post('{"items":[1]}', headers)).toEqual({ status: 200, items: [1] });
});

test('answers to REINS_HOST by name, on any port, and to no look-alike', async () => {
  vi.stubEnv('REINS_HOST', 'box.example');
  expect((await post('{"items":[]}', { host: 'Box.example:9000' })).status).toBe(200);
  for (const host of ['box.example.other.example', 'localhost.other.example', ''])
    expect((await post('{"items":[]}', { host })).status).toBe(403);
});

test.each([
  ['{"items":[1,"x"]}', 400, 'items[1]'],
  ['{"items":', 400, 'not valid JSON'],
  ['['.repeat(5000) + ']'.repeat(5000), 400, 'levels deep'],
  [JSON.stringify('x'.repeat(2_000_001)), 413, 'over 2 MB'],
])('names what is wrong with a body: %#', async (body, status, words) => {
  expect(await post(body)).toMatchObject({ status, error: { message: expect.stringContaining(words) } });
});

test('logs a bug, and keeps its details from the client', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const bug = new TypeError('private detail');
  const answer = await post(
    '{}',
    {},
    route({ summary: 'Broken' }, () => Promise.reject(bug)),
  );
  expect(answer.status).toBe(500);
  expect(answer.error.message).not.toContain('private');
  expect(logged).toHaveBeenCalledWith(bug);
});
