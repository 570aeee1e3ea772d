// `npm run openapi` rewrites docs/openapi.json and the table in docs/api.md. With `--check` it fails if they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createJiti } from 'jiti';
import { packageRoot, runScript } from '../bin/project.mjs';

await runScript(async () => {
  const jiti = createJiti(import.meta.url, { alias: { '@': packageRoot } });
  /** @type {typeof import('./openapi-document')} */
  const { apiReference } = await jiti.import('./openapi-document.ts');
  const { document, table } = await apiReference();
  /** @type {Record<string, (old: string) => string>} */
  const updates = {
    'docs/openapi.json': () => `${JSON.stringify(document, null, 2)}\n`,
    'docs/api.md': (old) => old.replace(/(?<=<!-- routes -->\n).*(?=\n<!-- \/routes -->)/s, () => table),
  };
  for (const [name, update] of Object.entries(updates)) {
    const path = join(packageRoot, name);
    const old = readFileSync(path, 'utf8');
    if (!process.argv.includes('--check')) writeFileSync(path, update(old));
    else if (update(old) !== old) throw new Error(`${name} no longer matches the routes. Run: npm run openapi`);
  }
});
