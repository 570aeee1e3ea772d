// What a contributor's commands need first: the development packages and the database client.
import { generateClient } from '../bin/compile.mjs';
import { installPackages } from '../bin/packages.mjs';
import { packageRoot, runScript } from '../bin/project.mjs';

await runScript(async () => {
  await installPackages(packageRoot, { dev: true });
  await generateClient(packageRoot);
});
