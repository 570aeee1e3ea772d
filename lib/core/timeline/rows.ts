import type { EventOf } from '../events';
import type { Changes } from '../result';
import type { Call, Run, SessionState } from '../state';

/** A tool call, with what only the page needs beside it. */
export interface CallStep {
  kind: 'call';
  key: string;
  /** The event that issued it. */
  seq: number;
  call: Call;
  finished?: EventOf<'tool.finished'>;
  /** What its sub-agent did. */
  inner: Step[];
}

/** One line of work. `words` are a sub-agent's; the main agent's have rows of their own. */
export type Step =
  | CallStep
  | { kind: 'thinking' | 'words'; key: string; seq: number; text: string }
  | {
      kind: 'hitch';
      key: string;
      seq: number;
      event: EventOf<'model.retrying' | 'model.limited' | 'context.compacted'>;
    };

/** A run, kept after it ends. */
export interface RunRecord {
  run: Run;
  message?: EventOf<'user.message'>;
  started: EventOf<'run.started'>;
  finished?: EventOf<'run.finished'>;
  /** The text of its last reply. */
  answer: string;
  /** What its calls and checks changed, oldest first. */
  changes: Changes[];
  good: boolean;
}

export type NoticeEvent = EventOf<
  'session.configured' | 'session.branched' | 'files.undone' | 'run.paused' | 'run.resumed'
>;

/** `seq` is the event that made the row, so rows are in its order. */
export type Row = { key: string; seq: number } & (
  | { kind: 'user'; event: EventOf<'user.message'> }
  | { kind: 'reply'; event: EventOf<'model.replied' | 'model.stopped'> }
  | { kind: 'work'; steps: Step[] }
  | { kind: 'question'; step: CallStep; event: EventOf<'input.requested'> }
  | { kind: 'verdict'; event: EventOf<'verification.finished'>; record: RunRecord }
  | { kind: 'outcome'; event: EventOf<'run.finished'>; record: RunRecord }
  | { kind: 'notice'; event: NoticeEvent }
);
export type RowOf<Kind extends Row['kind']> = Extract<Row, { kind: Kind }>;

/** A session as the page shows it. */
export interface Timeline {
  state: SessionState;
  rows: Row[];
  /** By run id, oldest first. */
  runs: Map<string, RunRecord>;
  /** By call id. */
  calls: Map<string, CallStep>;
  /** The checkpoints that now stand undone, and what each undo reverted, by that undo's own checkpoint. */
  undone: Set<string>;
  undos: Map<string, string[]>;
  /** The main agent's latest of each. */
  message?: EventOf<'user.message'>;
  reply?: EventOf<'model.replied'>;
  epoch?: EventOf<'epoch.opened'>;
}
