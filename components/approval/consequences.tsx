import { Bot, Globe, ShieldCheck, ShieldOff, TriangleAlert, Undo2, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { RULES } from '@/components/models/resources';
import { Badge } from '@/components/ui/badge';
import type { EventOf } from '@/lib/core/events';
import { messages } from './messages';

interface Props {
  request: EventOf<'approval.requested'>;
}

/** How far the call can reach, and whether it can be taken back. */
export function Reach({ request: { preview, undoable, agentId } }: Props): ReactNode {
  const t = useMessages(messages);
  const command = preview.kind === 'command' ? preview : undefined;
  const warning = (icon: typeof Globe, text: string): ReactNode => (
    <Badge tone="warn" icon={icon}>
      {text}
    </Badge>
  );
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {command &&
        (command.sandboxed ? <Badge icon={ShieldCheck}>{t.sandboxed}</Badge> : warning(ShieldOff, t.unsandboxed))}
      {command &&
        (command.network || !command.sandboxed ? (
          warning(Globe, t.network)
        ) : (
          <Badge icon={WifiOff}>{t.noNetwork}</Badge>
        ))}
      {undoable !== undefined &&
        (undoable ? <Badge icon={Undo2}>{t.undoable}</Badge> : warning(TriangleAlert, t.notUndoable))}
      {agentId && <Badge icon={Bot}>{t.fromAgent}</Badge>}
    </div>
  );
}

/** The reason that the model or the plan gave. It is a claim, so it comes second to the preview. */
export function Intent({ request }: Props): ReactNode {
  const t = useMessages(messages);
  const words = useSession(({ timeline, events }) => {
    const step = timeline.calls.get(request.callId);
    if (step?.call.step?.title) return t.step(step.call.step.title);
    const reply = events.findLast(({ seq }) => seq === step?.seq);
    if (reply?.type !== 'model.replied' || reply.model === RULES || !reply.text.trim()) return undefined;
    return t.modelSays(reply.text.trim());
  });
  return words && <p className="wrap-anywhere line-clamp-3 border-l-2 pl-2.5 text-muted text-xs">{words}</p>;
}
