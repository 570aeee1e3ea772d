// What a command inherits. Anything that is not listed stays behind, so a key under any name cannot reach it.
import { redact } from '../store/secrets';

const INHERITED = new RegExp(
  `^(${`PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_\\w+ TZ TMPDIR
   VIRTUAL_ENV CONDA_(PREFIX|DEFAULT_ENV) PYENV_(ROOT|VERSION) PYTHONPATH NVM_DIR VOLTA_HOME JAVA_HOME GOPATH GOROOT
   CARGO_HOME RUSTUP_(HOME|TOOLCHAIN) DOTNET_ROOT GEM_(HOME|PATH) SDKROOT DEVELOPER_DIR
   SSL_CERT_(FILE|DIR) NODE_EXTRA_CA_CERTS (REQUESTS|CURL)_CA_BUNDLE PIP_CERT
   NPM_CONFIG_REGISTRY (PIP|UV)_INDEX_URL GOPROXY
   SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE (LOCAL)?APPDATA PROGRAM(FILES|DATA)`
    .split(/\s+/)
    .join('|')})$`,
  'i',
);
/** Inside the sandbox, its own proxy and no socket take their place. */
const INHERITED_OUTSIDE = /^((HTTPS?|ALL|NO)_PROXY|SSH_AUTH_SOCK|DISPLAY|WAYLAND_DISPLAY|XDG_RUNTIME_DIR)$/i;
const URL_WITH_PASSWORD = /\/\/[^/]*@/;

/** Nobody is at a terminal, so nothing may wait for one. */
const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  PYTHONUNBUFFERED: '1',
  npm_config_update_notifier: 'false',
};

export function commandEnvironment(sandboxed: boolean): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name, value = '']) =>
      (INHERITED.test(name) || (!sandboxed && INHERITED_OUTSIDE.test(name))) &&
      !URL_WITH_PASSWORD.test(value) &&
      redact(value) === value,
  );
  return { ...(Object.fromEntries(inherited) as NodeJS.ProcessEnv), ...UNATTENDED };
}
