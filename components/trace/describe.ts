import {
  Bot,
  CircleAlert,
  Cog,
  Flag,
  FoldVertical,
  GitFork,
  Info,
  ListChecks,
  type LucideIcon,
  Pause,
  Play,
  RotateCw,
  Settings2,
  ShieldAlert,
  ShieldCheck,
  Sparkles,
  Square,
  ThumbsUp,
  Undo2,
  User,
  Workflow,
} from 'lucide-react';
import { callWords } from '@/components/chat/call-words';
import { messages as chatMessages } from '@/components/chat/messages';
import { messages as checkMessages } from '@/components/checks/messages';
import type { Locale } from '@/components/i18n';
import { formatCount, formatDuration } from '@/components/i18n/format';
import { serverText } from '@/components/i18n/server-text';
import { RULES } from '@/components/models/resources';
import { isMadeByReins } from '@/components/start/workspace-name';
import type { Tone } from '@/components/ui/badge';
import { argumentsOf, type CallEntry, type Entry, isError, type LoneEvent, latest } from './ledger';
import { spansOf, timeIn } from './spans';
import { wording } from './wording';

type Wording = typeof wording.en & { chat: typeof chatMessages.en; checks: typeof checkMessages.en };

/** A row in plain words. */
export interface Description {
  icon: LucideIcon;
  title: string;
  /** What it concerns: a path, a command, the start of a text. */
  subject?: string;
  literal?: boolean;
  decidedBy?: string;
  allowedBy?: string;
  state?: { label: string; tone: Tone };
  ms?: number;
  /** Bookkeeping, which is drawn fainter. */
  minor?: boolean;
}

/** More than a row can show. */
const SUBJECT_CHARACTERS = 200;

export function describeEntry(entry: Entry, locale: Locale): Description {
  const t = { ...wording[locale], chat: chatMessages[locale], checks: checkMessages[locale] };
  const description = entry.kind === 'call' ? describeCall(entry, t, locale) : describeEvent(entry.event, t, locale);
  return { ...description, subject: description.subject?.trimStart().slice(0, SUBJECT_CHARACTERS) };
}

/** The first line of a reply, without the marks of Markdown. */
const openingWords = (text: string): string => /\S.*/.exec(text)?.[0].replace(/^#+ |\*\*|`/g, '') ?? '';

const modelName = (model: string, t: Wording): string => (model === RULES ? t.by.rules : model);

function describeCall(entry: CallEntry, t: Wording, locale: Locale): Description {
  const { origin, tool } = entry;
  const timed = latest(entry, 'tool.finished') ? spansOf(entry, 0).filter(({ lane }) => lane === 'tools') : [];
  const { icon, verb, target, literal } = callWords(tool, argumentsOf(entry).final, locale);
  return {
    icon,
    title: verb,
    subject: latest(entry, 'input.requested')?.question ?? target,
    literal,
    decidedBy: origin.type === 'step.issued' ? t.by.step(origin.stepId) : modelName(origin.model, t),
    allowedBy: permissionOf(entry, t),
    state: stateOf(entry, t),
    ms: timed.length ? timeIn(timed, 'tools') : undefined,
  };
}

function permissionOf(entry: CallEntry, t: Wording): string | undefined {
  const started = latest(entry, 'tool.started');
  const result = latest(entry, 'tool.finished')?.result;
  const edited = entry.events.some((event) => event.type === 'approval.resolved' && event.args);
  if (started) return edited ? t.edited : t.allowed[started.allowedBy];
  if (latest(entry, 'approval.resolved')?.decision === 'reject') return t.rejected;
  const code = result?.status === 'error' && result.error.code;
  return code === 'rejected' ? t.ruledOut : code === 'denied' ? t.denied : undefined;
}

function stateOf({ events }: CallEntry, t: Wording): Description['state'] {
  const last = events.at(-1);
  if (last?.type === 'approval.requested' || last?.type === 'input.requested')
    return { label: t.waiting, tone: 'warn' };
  if (last?.type !== 'tool.finished') return { label: t.chat.running, tone: 'accent' };
  if (last.result.status === 'ok') return undefined;
  return { label: t.chat.errors[last.result.error.code], tone: isError(last) ? 'danger' : 'neutral' };
}

function describeEvent(event: LoneEvent, t: Wording, locale: Locale): Description {
  const message = 'message' in event ? serverText(event.message ?? '', locale) : '';
  switch (event.type) {
    case 'session.created': {
      const { workspace } = event.settings;
      return { icon: Settings2, title: t.created, subject: isMadeByReins(workspace) ? '' : workspace, minor: true };
    }
    case 'session.configured': {
      const subject = event.title ?? Object.values(event.settings).join(', ');
      return { icon: Settings2, title: event.title ? t.renamed : t.configured, subject, minor: true };
    }
    case 'session.branched':
      return { icon: GitFork, title: t.branched[event.origin] };
    case 'user.message':
      return { icon: User, title: event.steering ? t.steered : t.said, subject: event.text };
    case 'run.started':
      return { icon: Play, title: t.started[event.mode], minor: true };
    case 'run.paused':
      return { icon: Pause, title: t.paused[event.reason] };
    case 'run.resumed':
      return { icon: Play, title: t.resumed };
    case 'run.stopping':
      return { icon: Square, title: t.stopping, subject: message, minor: true };
    case 'run.finished':
      return {
        icon: Flag,
        title: t.chat.outcomes[event.outcome],
        subject: event.outcome === 'failed' ? message : '',
      };
    case 'run.rated':
      return { icon: ThumbsUp, title: t.rated(event.good), minor: true };
    case 'epoch.opened': {
      const subject = t.epochHolds(event.tools.length, event.recalled.length, event.protocol === 'text');
      return { icon: Settings2, title: t.epoch, subject, minor: true };
    }
    case 'context.added':
      return { icon: Info, title: t.told[event.kind], minor: true };
    case 'context.compacted': {
      const subject = t.compactedFrom(event.upTo, formatCount(event.tokensBefore));
      return { icon: FoldVertical, title: t.compacted(!!event.summary), subject };
    }
    case 'model.limited':
      return { icon: CircleAlert, title: t.limited, subject: message };
    case 'model.retrying':
      return { icon: RotateCw, title: t.retrying(event.attempt, formatDuration(event.waitMs)), subject: message };
    case 'model.stopped':
      return { icon: Square, title: t.stopped, subject: event.text };
    case 'model.replied': {
      const tools = [...new Set(event.toolCalls.map(({ tool }) => callWords(tool, {}, locale).verb))];
      return {
        icon: event.model === RULES ? Cog : Sparkles,
        title: t.round(event.round),
        subject: openingWords(event.text) || (tools.length ? t.chose(tools) : ''),
        decidedBy: modelName(event.model, t),
        state: event.truncated ? { label: t.truncated, tone: 'warn' } : undefined,
        ms: event.ms,
      };
    }
    case 'agent.started':
      return { icon: Bot, title: t.agent, subject: event.task, minor: true };
    case 'plan.started':
      return { icon: Workflow, title: t.plan(event.steps.length) };
    case 'checks.added':
      return {
        icon: ListChecks,
        title: t.checksAdded(event.checks.length),
        decidedBy: t.by[event.checks[0]?.by ?? 'user'],
      };
    case 'verification.finished': {
      const failed = event.checks.filter(({ passed }) => !passed).length;
      return event.passed
        ? { icon: ShieldCheck, title: t.checks.allPassed(event.checks.length) }
        : { icon: ShieldAlert, title: t.checks.someFailed(failed, event.checks.length) };
    }
    case 'files.undone':
      return {
        icon: Undo2,
        title: t.undone(event.restored.length),
        subject: event.restored.join(', '),
        decidedBy: t.by.user,
      };
  }
}
