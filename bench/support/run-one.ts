import { isUserSetting, scratchFolder } from '../../e2e/support/scratch';
import { type Benchmark, formatFigure, meetsTarget } from './figure';

for (const name of Object.keys(process.env)) if (isUserSetting(name)) delete process.env[name];
Object.assign(process.env, { REINS_HOME: scratchFolder(), REINS_DISCOVER: 'off' });
// Exit handlers stop the servers and remove the scratch folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const benchmark: { default(): Benchmark } = await import(process.argv[2] as string);
let missed = false;
for await (const figure of benchmark.default()) {
  console.log(formatFigure(figure));
  missed ||= !meetsTarget(figure);
}
process.exit(missed ? 1 : 0);
