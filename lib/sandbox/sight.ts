// What a sandboxed command can see outside its workspace.
import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { homePath } from '../store/home';
import { isWithin, realPath } from '../workspace/paths';
import { pathFolders } from './programs';

/** Where people's own files are, besides the home folder. */
const PERSONAL = ['/home', '/root', '/Users', '/Volumes', '/media', '/mnt', '/run/media', '/run/user', '/run/secrets'];
/** On Linux each hidden folder becomes an empty one in memory, so this also gives a command a /tmp of its own. */
const TEMPORARY = ['/tmp', '/var/tmp'];

/** Under the home folder. None of these is where its tool keeps credentials. */
const TOOLCHAINS = `
  .nvm .fnm .volta .bun/bin .deno/bin .nodenv .cache/node/corepack .npm-global/lib .pyenv .rbenv .rvm .asdf
  .tool-versions .sdkman/candidates .rustup .cargo/bin .cargo/registry go/pkg/mod .m2/repository .local/lib .local/pipx
  .local/share/uv/python .local/share/uv/tools .local/share/pipx .local/share/mise .local/share/fnm .local/share/pnpm
  .config/git/ignore .conda/envs miniconda3 anaconda3 miniforge3 micromamba Library/Python /home/linuxbrew`
  .trim()
  .split(/\s+/);
const TOOLCHAIN_SETTINGS = `VIRTUAL_ENV CONDA_PREFIX JAVA_HOME GOROOT DOTNET_ROOT SSL_CERT_FILE SSL_CERT_DIR
  NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT`.split(/\s+/);

export interface Sight {
  hidden: string[];
  /** Readable, although inside something hidden. */
  shown: string[];
}

export function sightFrom(workspace: string): Sight {
  const home = realPath(homedir());
  const state = realPath(homePath());
  const hidden = outermost(
    [home, state, tmpdir(), ...PERSONAL, ...TEMPORARY].filter(existsSync).map((path) => realPath(path)),
  );
  const nodeFolder = dirname(process.execPath);
  const wanted = [
    ...TOOLCHAINS.map((path) => (path.startsWith('/') ? path : join(home, path))),
    ...TOOLCHAIN_SETTINGS.flatMap((name) => process.env[name] || []),
    ...pathFolders(),
    nodeFolder,
    join(nodeFolder, '../lib/node_modules'),
  ];
  const shown = wanted.filter(
    (path) =>
      hidden.some((folder) => isWithin(folder, path)) &&
      existsSync(path) &&
      ![home, state, ...hidden].some((kept) => isWithin(realPath(path), kept)) &&
      !isWithin(workspace, path),
  );
  // A folder that holds the workspace would be mounted over it, read-only.
  return { hidden, shown: outermost(shown.filter((path) => !isWithin(path, workspace))) };
}

function outermost(paths: string[]): string[] {
  const unique = [...new Set(paths)].filter((path) => path !== '/');
  return unique.filter((path) => !unique.some((other) => other !== path && isWithin(other, path)));
}
