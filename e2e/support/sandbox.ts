import { beforeEach } from 'vitest';
import { sandboxStatus } from '../../lib/sandbox';

/** Reports the tests of the enclosing suite as not run, with the reason, where there is no sandbox. CI fails instead. */
export function needsSandbox(): void {
  beforeEach(async ({ skip }) => {
    const { available, reason } = await sandboxStatus();
    if (!available && process.env.REINS_REQUIRE_SANDBOX) throw new Error(`The sandbox is required. ${reason}`);
    skip(!available, `no sandbox. ${reason}`);
  });
}
