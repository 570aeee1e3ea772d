import { Link, MessageSquare, X } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useState } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { showInChat } from '@/components/shell/columns';
import { IconButton } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Segmented } from '@/components/ui/segmented';
import { toast } from '@/components/ui/toast';
import { Details } from './details';
import { type Entry, eventsOf } from './ledger';
import { messages } from './messages';
import { Value } from './parts';
import { PromptView } from './prompt-view';
import { linkTo, select } from './selection';

const VIEWS = ['details', 'prompt', 'events'] as const;

export function Inspector({ entry }: { entry: Entry }): ReactNode {
  const t = useMessages(messages);
  const [view, setView] = useState<(typeof VIEWS)[number]>('details');
  // A long result is drawn after the step that chose it, so that replay keeps its pace.
  const shown = useDeferredValue(entry);
  const copyLink = useAction(async () => {
    await navigator.clipboard.writeText(linkTo(entry.seq));
    toast(t.linkCopied);
  });
  const options = VIEWS.map((value) => ({ value, label: t.views[value] }));
  return (
    <section aria-label={t.inspector} className="flex h-[46%] min-h-40 shrink-0 flex-col border-line-strong border-t">
      <div className="flex shrink-0 items-center gap-0.5 py-1.5 pr-2 pl-3">
        <div className="mr-auto">
          <Segmented label={t.inspector} value={view} options={options} onChange={(next) => setView(next)} />
        </div>
        <IconButton size="sm" icon={MessageSquare} label={t.showInChat} onClick={() => showInChat(entry.seq)} />
        <IconButton size="sm" icon={Link} label={t.copyLink} onClick={() => copyLink.run()} />
        <IconButton size="sm" icon={X} label={t.close} onClick={() => select(null)} />
      </div>
      <ScrollBox className="flex min-h-0 flex-1 flex-col gap-3 px-3 pt-1 pb-3 contain-strict *:shrink-0">
        <Body entry={shown} view={view} />
      </ScrollBox>
    </section>
  );
}

const Body = memo(function Body({ entry, view }: { entry: Entry; view: (typeof VIEWS)[number] }): ReactNode {
  if (view === 'details') return <Details entry={entry} />;
  if (view === 'prompt') return <PromptView entry={entry} />;
  return eventsOf(entry).map((event) => <Value key={event.seq} value={event} />);
});
