// Turns a policy into a sandboxed command line, for `wrap.ts`. SandboxManager holds one network policy for all
// commands and reads paths as globs, so its per-system wrappers are called directly; the version is pinned.
const wrap =
  process.platform === 'darwin'
    ? (await import('@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js')).wrapCommandWithSandboxMacOS
    : (await import('@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js')).wrapCommandWithSandboxLinux;
const { getApplySeccompBinaryPath } = await import(
  '@anthropic-ai/sandbox-runtime/dist/sandbox/generate-seccomp-filter.js'
);
// It runs inside the sandbox, and is usually installed under the hidden home folder.
const seccomp = process.platform === 'linux' && getApplySeccompBinaryPath();

process.on('message', async (/** @type {any} */ { id, policy }) => {
  if (seccomp) policy.readConfig.allowWithinDeny.push(seccomp);
  try {
    process.send?.({ id, line: await wrap(policy) });
  } catch (error) {
    process.send?.({ id, problem: String(error) });
  }
});

// An answer cannot be sent to a server that has just ended, and `disconnect` follows.
process.on('error', () => {});

process.on('disconnect', () => {
  // The library's own tidying would delete a protected file that happens to be empty and read-only.
  process.removeAllListeners('exit');
  process.exit();
});
