import { ChevronLeft, ChevronRight, GitFork, Pause, Play, X } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { setReplay, useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { describeEntry } from '@/components/trace/describe';
import { ledgerOf } from '@/components/trace/ledger';
import { Button, IconButton } from '@/components/ui/button';
import { Menu, MenuChoices } from '@/components/ui/menu';
import { ForkDialog } from './fork-dialog';
import { messages } from './messages';
import { Scrubber } from './scrubber';
import { type Playback, SPEEDS, usePlayback } from './use-playback';

export default function Player({ seq }: { seq: number }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const last = useSession(({ log }) => log.at(-1)?.seq ?? 1);
  const entry = ledgerOf(useSession(({ events }) => events)).bySeq.get(seq);
  const playback = usePlayback(seq, last);
  const { title, subject, state } = entry ? describeEntry(entry, locale) : {};
  const caption = [[title, subject].filter(Boolean).join(' '), state?.label].filter(Boolean).join(' · ');
  return (
    <section aria-label={t.controls} className="rounded-xl border bg-raised px-3 pt-2.5 pb-2 shadow-card">
      <p className="flex justify-between gap-3 text-xs">
        <span className="truncate">{caption}</span>
        <span className="shrink-0 text-muted tabular-nums">{t.position(seq, last)}</span>
      </p>
      <Scrubber seq={seq} last={last} caption={caption} playback={playback} />
      <Buttons playback={playback} />
    </section>
  );
}

const Buttons = memo(function Buttons({ playback }: { playback: Playback }): ReactNode {
  const t = useMessages(messages);
  const [forkAt, setForkAt] = useState<number | null>(null);
  const speeds = SPEEDS.map((speed) => ({ value: String(speed), label: `${speed}×` }));
  const speed = (
    <Button variant="ghost" size="sm" aria-label={`${t.speed}: ${playback.speed}×`}>
      {playback.speed}×
    </Button>
  );

  function fork(): void {
    playback.stepBy(0);
    setForkAt(useSession.getState().replaySeq);
  }

  return (
    <>
      <div className="flex items-center gap-0.5">
        <IconButton
          variant="primary"
          size="sm"
          className="mr-1"
          icon={playback.playing ? Pause : Play}
          label={playback.playing ? t.pause : t.play}
          onClick={playback.toggle}
        />
        <IconButton size="sm" icon={ChevronLeft} label={t.back} onClick={() => playback.stepBy(-1)} />
        <IconButton size="sm" icon={ChevronRight} label={t.forward} onClick={() => playback.stepBy(1)} />
        <Menu trigger={speed}>
          <MenuChoices
            label={t.speed}
            value={String(playback.speed)}
            options={speeds}
            onChange={(value) => playback.setSpeed(Number(value))}
          />
        </Menu>
        <Button size="sm" icon={GitFork} className="mr-1 ml-auto" onClick={fork}>
          {t.fork}
        </Button>
        <IconButton size="sm" icon={X} label={t.leave} shortcut="Esc" onClick={() => setReplay(null)} />
      </div>
      {forkAt !== null && <ForkDialog seq={forkAt} onClose={() => setForkAt(null)} />}
    </>
  );
});
