// Which paths are protected, and which hold secrets. Both hold at any depth and in any letter case.
import { closeSync, constants, openSync, readSync } from 'node:fs';
import { join } from 'node:path';

const RUNS_CODE_LATER = `
  .git .gitconfig .gitmodules .githooks .husky .pre-commit-config.yaml lefthook.yml
  .bashrc .bash_profile .bash_login .bash_logout .profile .zshrc .zshenv .zprofile .zlogin .zlogout config.fish
  .vscode .idea .devcontainer .envrc .npmrc .yarnrc .yarnrc.yml .pnpmfile.cjs .ripgreprc .mcp.json
  .github/workflows .github/actions .gitea/workflows .forgejo/workflows .gitlab-ci.yml .circleci .buildkite .ci
  .travis.yml .drone.yml azure-pipelines.yml bitbucket-pipelines.yml jenkinsfile`;
const STEERS_AGENTS = `
  agents.md agents.override.md claude.md claude.local.md gemini.md qwen.md .github/copilot-instructions.md
  .agents .claude .codex .cursor .cursorrules .clinerules .windsurfrules .opencode .gemini`;
const SECRETS = '.ssh .gnupg .aws .netrc .pgpass .pypirc .git-credentials';

const namesIn = (list: string): Set<string> => new Set(list.trim().split(/\s+/));
const PROTECTED_NAMES = namesIn(RUNS_CODE_LATER + STEERS_AGENTS);
const SECRET_NAMES = namesIn(SECRETS);

const ENV_FILE = /^\.env($|[._-])|\.env$/;
const EXAMPLE = /(^|[._-])(example|sample|template|dist|defaults)($|\.)/;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|\.(p12|pfx|jks|keystore|ppk)$/;
/** Certificates and Keynote slides share these endings, so the content decides. */
const MAYBE_KEY_FILE = /\.(pem|key|p8|asc)$/;
/** A key may follow a chain of certificates. */
const KEY_SEARCH_BYTES = 32_768;

/** Folds what some file system treats as the same name: case, unseen marks, and Windows's streams and trailing dots. */
function folded(name: string): string {
  const plain = /^[\w.-]*\w$/.test(name)
    ? name
    : name
        .normalize('NFKC')
        .replace(/\p{Cf}|:.*$/gu, '')
        .replace(/(?<![. ])[. ]+$/, '');
  return plain.toLowerCase();
}

/** Whether the entry `name`, in a folder called `parent`, is protected with all that it holds. */
export function isProtectedName(name: string, parent: string): boolean {
  return PROTECTED_NAMES.has(folded(name)) || PROTECTED_NAMES.has(`${folded(parent)}/${folded(name)}`);
}

export function isProtected(relative: string): boolean {
  return relative.split('/').some((name, i, names) => isProtectedName(name, names[i - 1] ?? ''));
}

/** What a name alone says. With `maybe`, ask `holdsPrivateKey`. */
export function secrecyOf(name: string, isFolder: boolean): 'secret' | 'maybe' | undefined {
  const plain = folded(name);
  if (SECRET_NAMES.has(plain)) return 'secret';
  // A folder called .env is usually a Python environment.
  if (isFolder) return undefined;
  if (KEY_FILE.test(plain) || (ENV_FILE.test(plain) && !EXAMPLE.test(plain))) return 'secret';
  return MAYBE_KEY_FILE.test(plain) ? 'maybe' : undefined;
}

export function isSecret(workspace: string, relative: string): boolean {
  return relative.split('/').some((name, i, names) => {
    const isFolder = i < names.length - 1;
    const secrecy = secrecyOf(name, isFolder);
    return secrecy === 'secret' || (secrecy === 'maybe' && holdsPrivateKey(join(workspace, relative)));
  });
}

export function holdsPrivateKey(absolute: string): boolean {
  let file: number | undefined;
  try {
    file = openSync(absolute, constants.O_RDONLY | constants.O_NONBLOCK);
    const head = Buffer.allocUnsafe(KEY_SEARCH_BYTES);
    return head.subarray(0, readSync(file, head)).includes('PRIVATE KEY');
  } catch {
    // What cannot be read gives nothing away.
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
