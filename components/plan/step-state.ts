import { awaitsAnswer, awaitsApproval, type Call } from '@/lib/core/state';

export type StepState = 'pending' | 'running' | 'waiting' | 'done' | 'failed' | 'skipped';

export function stateOf(call: Call | undefined): StepState {
  if (!call) return 'pending';
  if (!call.result) return awaitsApproval(call) || awaitsAnswer(call) ? 'waiting' : 'running';
  if (call.result.status === 'ok') return 'done';
  return ['skipped', 'cancelled'].includes(call.result.error.code) ? 'skipped' : 'failed';
}

/** How a step's number is drawn, in the graph and in the list. Green is kept for a verified run. */
export const STATE_LOOKS: Record<StepState, string> = {
  pending: 'border-line-strong bg-raised text-muted',
  running: 'border-accent bg-accent-soft text-accent',
  waiting: 'border-waiting bg-warn-soft text-warn',
  done: 'border-muted bg-muted text-canvas',
  failed: 'border-danger bg-danger-soft text-danger',
  skipped: 'border-dashed border-line-strong bg-raised text-muted line-through',
};

export const NUMBER =
  'grid size-6 shrink-0 place-items-center rounded-full border font-medium text-[11px] tabular-nums';
