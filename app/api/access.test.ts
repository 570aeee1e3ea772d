import { describe, expect, test } from 'vitest';
import { accessToken } from '@/lib/store/token';
import { findRoutes } from '@/scripts/routes';

const routes = await findRoutes();

async function send({ method, path, handler }, headers) {
  const request = new Request(`http://localhost:3000${path}`, {
    method,
    headers: { host: 'localhost:3000', ...headers },
  });
  const response = await handler(request, { params: Promise.resolve({}) });
  return { status: response.status, body: await response.text() };
}

test('only health and pairing need no token', () => {
  const open = routes.filter(({ handler }) => handler.spec?.open !== undefined || !handler.spec);
  expect(open.map(({ method, path }) => `${method} ${path}`)).toEqual(['GET /api/health', 'POST /api/pair']);
});

describe.each(routes)('$method $path', (route) => {
  const authorization = `Bearer ${accessToken()}`;

  test('refuses a foreign Host or Origin, even with the token', async () => {
    for (const foreign of [{ host: 'other.example:3000' }, { origin: 'http://localhost:3001' }, { origin: 'null' }])
      expect((await send(route, { authorization, ...foreign })).status).toBe(403);
  });

  if (route.path === '/api/health') return;

  test('refuses a missing or wrong token, and says where the right one is', async () => {
    for (const headers of [{}, { authorization: 'Bearer ' }, { authorization: `${authorization}x` }]) {
      const { status, body } = await send(route, headers);
      expect(status).toBe(401);
      expect(body).toContain('The token is in the file');
      expect(body).not.toContain(accessToken());
    }
  });
});
