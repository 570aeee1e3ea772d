import type { PlanStep } from '@/lib/core/plan';

export interface Cell {
  column: number;
  row: number;
}

/** Each step is one column right of the last that it waits for, and as level with those as there is room for. */
export function layOut(steps: readonly PlanStep[]): Map<string, Cell> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const cells = new Map<string, Cell>();
  const taken = new Set<string>();
  function place(step: PlanStep): Cell {
    const known = cells.get(step.id);
    if (known) return known;
    // It is listed before its dependencies are, so that a cycle in an imported log ends here.
    const cell = { column: 0, row: 0 };
    cells.set(step.id, cell);
    const before = step.after.flatMap((id) => byId.get(id) ?? []).map(place);
    cell.column = Math.max(-1, ...before.map(({ column }) => column)) + 1;
    cell.row = before.length ? Math.min(...before.map(({ row }) => row)) : 0;
    while (taken.has(`${cell.column} ${cell.row}`)) cell.row++;
    taken.add(`${cell.column} ${cell.row}`);
    return cell;
  }
  steps.forEach(place);
  return cells;
}
