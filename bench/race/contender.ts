import type { Reply, Script, ScriptedModel } from '../../e2e/support/model';

/** Sends a message, and gives the text that was streamed back by the time its run ended. */
export type Conversation = (text: string) => Promise<string>;

export interface Contender {
  /** A call of its own tool for reading a file. */
  read(path: string): Reply;
  converse(): Promise<Conversation>;
  stop(): unknown;
}

export interface Track {
  model: ScriptedModel;
  script: Script;
  workspace: string;
}

export type Entrant = (track: Track) => Promise<Contender>;
