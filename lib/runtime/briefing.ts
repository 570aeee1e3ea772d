// Puts a prompt's inputs in the log: the system text and tools that open an epoch, and what a new message brings with it.
import { readdir } from 'node:fs/promises';
import type { Recalled, ToolSpec } from '../core/events';
import { bulleted, preferencesNote, systemText } from '../core/notes';
import type { Agent } from '../core/state';
import { clipToTokens } from '../core/tokens';
import type { Transcript } from '../core/transcript';
import { recallPlaybooks, recallPreferences } from '../memory/recall';
import { noteUse } from '../memory/rules';
import { findMemories } from '../memory/store';
import { textInstructions } from '../model';
import { workspaceInstructions } from '../tools/instructions';
import { findTool, isSwitchedOff, specOf } from '../tools/registry';
import { moreToolsFor, toolsFor } from '../tools/selection';
import { append, type Session } from './log';
import type { ModelInUse } from './model-in-use';

/** A glance at the top of the workspace saves most tasks their first round. */
const LISTING_TOKENS = 120;
const MAIN_AGENT_ONLY = /^(delegate|propose_plan|propose_checks)$/;

export async function brief(
  session: Session,
  agent: Agent,
  transcript: Transcript,
  using: ModelInUse,
  signal: AbortSignal,
): Promise<void> {
  const { workspace } = session.state.settings;
  const unseen = transcript.pending.filter(
    ({ runId, message }) => message.said !== undefined && runId === session.state.run?.id,
  );
  const latest = unseen.length ? unseen : transcript.said.slice(-1);
  const task = latest.map(({ message }) => message.said).join('\n');
  const first = !transcript.epoch;

  if (!epochHolds(transcript, using)) {
    const [tools, instructions, recalled] = await Promise.all([
      toolsOf(session, agent, toolsFor(task)),
      workspaceInstructions(workspace, using.window),
      recallPreferences(workspace, task),
    ]);
    const preferences = recalled.map(({ text }) => text);
    const base = systemText({ today: dayOf(), subAgent: !!agent.id, instructions, preferences });
    const system = using.protocol === 'text' ? `${base}\n\n${textInstructions(tools)}` : base;
    signal.throwIfAborted();
    append(session, { type: 'epoch.opened', agentId: agent.id, ...using, system, tools, recalled });
    await noteUse(idsOf(recalled), session.id);
  }
  if (!unseen.length || agent.retries || agent.overflows) return;

  const [offered, preferences, playbooks, listing] = await Promise.all([
    toolsOf(session, agent, moreToolsFor(task, transcript.tools)),
    recallPreferences(workspace, task),
    agent.id ? [] : recallPlaybooks(workspace, task),
    first ? listingOf(workspace) : '',
  ]);
  const tools = offered.filter(({ name }) => !transcript.tools.has(name));
  const recalled = [...preferences, ...playbooks].filter(({ id, text }) => transcript.recalled.get(id)?.text !== text);
  const withdrawn = await withdrawnFrom(transcript, preferences);
  const texts = (kind: Recalled['kind']): string[] =>
    recalled.flatMap((item) => (item.kind === kind ? [item.text] : []));
  const text = [
    listing,
    !first && dayOf(transcript.said.at(-1 - unseen.length)?.at) !== dayOf() && `Today is ${dayOf()}.`,
    bulleted(
      'More tools, to use through call_tool:',
      tools.map((spec) => JSON.stringify(spec)),
    ),
    preferencesNote(texts('preference')),
    bulleted(
      'The user has withdrawn these preferences:',
      withdrawn.map(({ text }) => text),
    ),
    bulleted('This worked for a similar task. Follow it where it fits, with fresh data:', texts('playbook')),
  ]
    .filter(Boolean)
    .join('\n');
  if (!text) return;
  signal.throwIfAborted();
  append(session, {
    type: 'context.added',
    agentId: agent.id,
    kind: 'briefing',
    joins: unseen.at(-1)?.seq,
    text,
    tools: tools.map(({ name }) => name),
    recalled,
    withdrawn: idsOf(withdrawn),
  });
  await noteUse(idsOf(recalled), session.id);
}

const idsOf = (items: Recalled[]): string[] => items.map(({ id }) => id);

/** The local date. */
function dayOf(at: string | number = Date.now()): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function epochHolds({ epoch }: Transcript, { model, protocol }: ModelInUse): boolean {
  if (epoch?.model !== model || epoch.protocol !== protocol) return false;
  return !epoch.tools.some(({ name }) => isSwitchedOff(name));
}

async function toolsOf({ state }: Session, agent: Agent, selected: Promise<ToolSpec[]>): Promise<ToolSpec[]> {
  const specs = await selected;
  if (agent.id) return specs.filter(({ name }) => !MAIN_AGENT_ONLY.test(name));
  const planner = state.run?.mode === 'plan' && (await findTool('propose_plan'));
  const others = specs.filter(({ name }) => name !== 'propose_plan');
  return planner ? [...others, specOf(planner)] : others;
}

/** Preferences that the model was given, and that have since been forgotten, replaced or reworded. */
async function withdrawnFrom(transcript: Transcript, current: Recalled[]): Promise<Recalled[]> {
  const stands = (item: Recalled, among: { id: string; text: string }[]): boolean =>
    among.some(({ id, text }) => id === item.id && text === item.text);
  const missing = [...transcript.recalled.values()].filter(
    (item) => item.kind === 'preference' && !stands(item, current),
  );
  if (!missing.length) return [];
  const kept = await findMemories({ where: { id: { in: idsOf(missing) }, replacedBy: null } });
  return missing.filter((item) => !stands(item, kept));
}

async function listingOf(workspace: string): Promise<string> {
  const entries = await readdir(workspace, { withFileTypes: true });
  const names = entries.flatMap((entry) =>
    entry.name.startsWith('.') ? [] : [entry.name + (entry.isDirectory() ? '/' : '')],
  );
  const all = names.join(', ');
  const shown = clipToTokens(all, LISTING_TOKENS);
  return (
    all &&
    `At the top of the workspace: ${shown === all ? all : `${shown.replace(/[^,]*$/, '')} … (${names.length} in all)`}`
  );
}
