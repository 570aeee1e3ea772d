import { route } from '@/lib/http/route';
import { SandboxStatus, sandboxStatus } from '@/lib/sandbox';

export const GET = route({ summary: 'Whether commands run in a sandbox, and if not, why', answer: SandboxStatus }, () =>
  sandboxStatus(),
);
