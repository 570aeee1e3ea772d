import clsx from 'clsx';
import { memo, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useMessages } from '@/components/i18n';
import { ScrollBox } from '@/components/ui/scroll-box';
import type { PlanStep } from '@/lib/core/plan';
import { type Cell, layOut } from './layout';
import { messages } from './messages';
import { NUMBER, STATE_LOOKS, type StepState } from './step-state';

/** In pixels. */
const [COLUMN, ROW, RADIUS, MARGIN] = [56, 32, 12, 24];

const centreOf = ({ column, row }: Cell): [number, number] => [MARGIN + column * COLUMN, MARGIN + row * ROW];

/** A line that passes other columns runs between the rows, so that it does not seem to end at their steps. */
function line(from: Cell, to: Cell): string {
  const [[x1, y1], [x2, y2]] = [centreOf(from), centreOf(to)];
  const gap = COLUMN - 2 * RADIUS;
  const bend = (x: number, ya: number, yb: number): string =>
    `C${x + gap / 2} ${ya} ${x + gap / 2} ${yb} ${x + gap} ${yb}`;
  const start = `M${x1 + RADIUS} ${y1}`;
  if (to.column - from.column === 1) return start + bend(x1 + RADIUS, y1, y2);
  const between = y1 + (y2 > y1 ? ROW : -ROW) / 2;
  return `${start}${bend(x1 + RADIUS, y1, between)}H${x2 - RADIUS - gap}${bend(x2 - RADIUS - gap, between, y2)}`;
}

interface PlanGraphProps {
  steps: PlanStep[];
  /** In the order of `steps`. */
  states?: StepState[];
  chosen?: string;
  onChoose(id: string): void;
}

/** Draws nothing where no step waits for another. */
export function PlanGraph({ steps, states, chosen, onChoose }: PlanGraphProps): ReactNode {
  const t = useMessages(messages);
  const { cells, edges } = useMemo(() => {
    const cells = layOut(steps);
    const edges = steps.flatMap(({ id, after }) =>
      after.flatMap((earlier) => {
        const [from, to] = [cells.get(earlier), cells.get(id)];
        return from && to ? [{ ends: [earlier, id], path: line(from, to) }] : [];
      }),
    );
    return { cells, edges };
  }, [steps]);
  // A long plan is kept on the step that is open, or else on the first that is under way.
  const box = useRef<HTMLDivElement>(null);
  const active = states?.findIndex((state) => state === 'running' || state === 'waiting') ?? -1;
  const focus = cells.get(chosen ?? steps[active]?.id ?? '');
  const [focusX, focusY] = focus ? centreOf(focus) : [];
  useEffect(() => {
    if (!box.current || !focusX || !focusY) return;
    box.current.scrollTo(focusX - box.current.clientWidth / 2, focusY - box.current.clientHeight / 2);
  }, [focusX, focusY]);
  if (!edges.length) return null;

  const centres = [...cells.values()].map(centreOf);
  const size = {
    width: Math.max(...centres.map(([x]) => x)) + MARGIN,
    height: Math.max(...centres.map(([, y]) => y)) + MARGIN,
  };
  const pathOf = (some: typeof edges): string => some.map(({ path }) => path).join('');
  return (
    <ScrollBox ref={box} role="figure" aria-label={t.graph} className="max-h-40 shrink-0 rounded-lg border bg-sunken">
      {/* The list of steps says the same in words, and takes the keyboard. */}
      <div aria-hidden className="relative mx-auto" style={size}>
        <svg aria-hidden="true" {...size} className="fill-none">
          <path d={pathOf(edges)} className="stroke-[1.5] stroke-line-strong" />
          <path
            d={pathOf(edges.filter(({ ends }) => ends.includes(chosen ?? '')))}
            className="stroke-[1.5] stroke-ink"
          />
        </svg>
        {steps.map(({ id, title }, index) => {
          const [x, y] = centreOf(cells.get(id) ?? { column: 0, row: 0 });
          const state = states?.[index] ?? 'pending';
          return <Node key={id} {...{ id, title, index, x, y, state, onChoose }} chosen={id === chosen} />;
        })}
      </div>
    </ScrollBox>
  );
}

interface NodeProps extends Pick<PlanStep, 'id' | 'title'>, Pick<PlanGraphProps, 'onChoose'> {
  index: number;
  x: number;
  y: number;
  state: StepState;
  chosen: boolean;
}

const Node = memo(function Node({ id, title, index, x, y, state, chosen, onChoose }: NodeProps): ReactNode {
  return (
    <button
      type="button"
      tabIndex={-1}
      title={title || id}
      onClick={() => onChoose(id)}
      style={{ left: x - RADIUS, top: y - RADIUS }}
      className={clsx(NUMBER, STATE_LOOKS[state], 'absolute', chosen && 'outline-2 outline-ink outline-offset-1')}
    >
      {index + 1}
    </button>
  );
});
