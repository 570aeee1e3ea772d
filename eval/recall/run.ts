// Prints recall's figures: `npm run eval:recall`.
import { scratchFolder } from '../../e2e/support/scratch';
import { measureRecall } from './measure';

process.env.REINS_HOME = scratchFolder();
for (const set of ['tuning', 'held-out']) {
  const { similar, unrelated } = await measureRecall(set);
  console.log(`${set}: ${similar.pairs - similar.wrong.length} of ${similar.pairs} similar tasks got their playbook`);
  for (const miss of similar.wrong) console.log(`  ${miss}`);
  console.log(`${set}: ${unrelated.wrong.length} of ${unrelated.pairs} unrelated tasks got one`);
  for (const miss of unrelated.wrong) console.log(`  ${miss}`);
}
