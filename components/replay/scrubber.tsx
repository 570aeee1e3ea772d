import { Slider } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from 'react';
import { setReplay, useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { isApproval, isError } from '@/components/trace/ledger';
import { messages } from './messages';
import type { Playback } from './use-playback';

interface ScrubberProps {
  seq: number;
  last: number;
  /** What happened at this step, in words. */
  caption: string;
  playback: Playback;
}

export function Scrubber({ seq, last, caption, playback }: ScrubberProps): ReactNode {
  const t = useMessages(messages);
  const hint = useId();
  const thumb = useRef<HTMLSpanElement>(null);
  const log = useSession((session) => session.log);
  const marks = useMemo(() => {
    const [errors, approvals] = [isError, isApproval].map((test) => log.filter(test).map((event) => event.seq));
    const path = (seqs: number[] = []): string => seqs.map((at) => `M${at} 0v1`).join('');
    const all = [...(errors ?? []), ...(approvals ?? [])].sort((a, b) => a - b);
    return { all, errors: path(errors), approvals: path(approvals) };
  }, [log]);
  // Radix shows the thumb only once it has found its place.
  useEffect(() => {
    const frame = requestAnimationFrame(() => thumb.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === ' ') playback.toggle();
    else if (event.key === 'Escape') setReplay(null);
    else if (event.shiftKey && event.key === 'ArrowRight') playback.seek(marks.all.find((at) => at > seq) ?? last);
    else if (event.shiftKey && event.key === 'ArrowLeft') playback.seek(marks.all.findLast((at) => at < seq) ?? 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <Slider.Root
      min={1}
      max={last}
      value={[seq]}
      onValueChange={([to = seq]) => playback.seek(to)}
      className="relative flex h-6 cursor-pointer touch-none select-none items-center"
    >
      <Slider.Track className="relative h-1 flex-1 rounded-full bg-line-strong">
        <Slider.Range className="absolute h-full rounded-full bg-accent" />
      </Slider.Track>
      <svg
        aria-hidden="true"
        viewBox={`1 0 ${last - 1} 1`}
        preserveAspectRatio="none"
        className="pointer-events-none absolute top-0.5 left-[7px] h-1.5 w-[calc(100%-14px)] overflow-visible stroke-2"
      >
        <path d={marks.approvals} vectorEffect="non-scaling-stroke" className="stroke-waiting" />
        <path d={marks.errors} vectorEffect="non-scaling-stroke" className="stroke-danger" />
      </svg>
      <Slider.Thumb
        ref={thumb}
        aria-label={t.replay}
        aria-valuetext={`${t.position(seq, last)}: ${caption}`}
        aria-describedby={hint}
        title={t.keys}
        onKeyDown={onKeyDown}
        className="block size-3.5 rounded-full border-2 border-accent bg-raised"
      />
      <span id={hint} hidden>
        {t.keys}
      </span>
    </Slider.Root>
  );
}
