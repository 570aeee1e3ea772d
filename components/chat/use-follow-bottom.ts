import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

/** This near the end counts as at it. */
const SLACK_PX = 24;
/** How long after a wheel, key, touch or drag a scroll is still the reader's. */
const GESTURE_MS = 400;

interface Following {
  following: boolean;
  /** Goes to the end and keeps to it, or with `false` lets go. */
  follow(on: boolean): void;
}

/** Keeps a scrolling box at its end as its content grows, until the reader scrolls up. */
export function useFollowBottom(scroller: RefObject<HTMLElement | null>): Following {
  const [following, setFollowing] = useState(true);
  const now = useRef(true);
  const [follow] = useState(() => (on: boolean): void => {
    now.current = on;
    setFollowing(on);
    if (on) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: true };
    let last = { top: box.scrollTop, height: box.scrollHeight };
    let touchedAt = -Infinity;

    function onScroll(box: HTMLElement): void {
      const { scrollTop: top, scrollHeight: height } = box;
      const gap = height - top - box.clientHeight;
      // Content that shrinks moves the box up too, which is not the reader leaving.
      const wentUp = top < last.top && height >= last.height;
      // The list nudges the box as it measures rows, so a small move counts only if the reader's hand is in it.
      const enough = performance.now() - touchedAt < GESTURE_MS ? 1 : box.clientHeight / 2;
      if (wentUp && gap > enough) follow(false);
      else if (now.current ? gap > 1 : top > last.top && gap < SLACK_PX) follow(true);
      last = { top: box.scrollTop, height };
    }
    // Opening a line makes the content grow, and the reader means to look at that line.
    function onClick({ target }: MouseEvent): void {
      if ((target as Element).closest('[data-opens][aria-expanded=false]')) now.current = false;
    }
    const resizes = new ResizeObserver(() => {
      if (now.current) box.scrollTop = box.scrollHeight;
      else follow(box.scrollHeight - box.scrollTop - box.clientHeight < 1);
      last = { top: box.scrollTop, height: box.scrollHeight };
    });

    box.addEventListener('scroll', () => onScroll(box), options);
    box.addEventListener('click', onClick, options);
    box.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && box.scrollTop > 0 && follow(false), options);
    for (const type of ['keydown', 'pointerdown', 'touchmove'])
      box.addEventListener(type, () => (touchedAt = performance.now()), options);
    for (const element of [box, ...box.children]) resizes.observe(element);
    return () => {
      stop.abort();
      resizes.disconnect();
    };
  }, [scroller, follow]);

  return { following, follow };
}
