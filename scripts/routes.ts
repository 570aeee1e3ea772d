import { readdirSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { packageRoot } from '../bin/project.mjs';
import type { RouteHandler } from '../lib/http/route';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

export interface FoundRoute {
  method: string;
  /** As Next writes it: `/api/sessions/[id]`. */
  path: string;
  handler: RouteHandler;
}

/** Every handler that Next would serve, found as it finds them. */
export async function findRoutes(): Promise<FoundRoute[]> {
  const app = join(packageRoot, 'app');
  const files = readdirSync(app, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /^route\.[jt]sx?$/.test(basename(file)),
  );
  const routes: FoundRoute[] = [];
  for (const file of files) {
    const exported: Record<string, RouteHandler | undefined> = await import(join(app, file));
    for (const method of METHODS) {
      const handler = exported[method];
      if (handler) routes.push({ method, path: `/${dirname(file).replaceAll(sep, '/')}`, handler });
    }
  }
  return routes.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
