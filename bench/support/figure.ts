// A benchmark is a file `bench/NAME.bench.ts` that yields its figures:
//
//   export default async function* search(): Benchmark {
//     yield { name: 'search 50,000 files', value: await medianMs(5, () => find('x')), unit: 'ms', atMost: 300 };
//   }
//
// Each runs in a process of its own, with an empty REINS_HOME. `e2e/support` has scratch folders, the scripted model
// and the compiled app.

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** Targets. Missing one fails `npm run bench`. */
  atMost?: number;
  atLeast?: number;
}

export type Benchmark = AsyncGenerator<Figure, void>;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function medianMs(times: number, work: () => unknown): Promise<number> {
  const values: number[] = [];
  while (values.length < times) values.push(await elapsedMs(work));
  return median(values);
}

export function meetsTarget({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return value <= atMost && value >= atLeast;
}

export function formatFigure(figure: Figure): string {
  const { name, value, unit, atMost, atLeast } = figure;
  const shown = value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });
  const notes = [
    atLeast !== undefined && `at least ${atLeast}`,
    atMost !== undefined && `at most ${atMost}`,
    !meetsTarget(figure) && 'MISSED',
  ];
  return `  ${name.padEnd(68)} ${shown.padStart(9)} ${unit.padEnd(7)} ${notes.filter(Boolean).join(', ')}`.trimEnd();
}
