// Works out the asset list's faults for itself, and exits with 1 unless the report lists exactly those.
// Usage: node checks/check-asset-report.mjs LIST.csv REPORT.csv
import { readFileSync } from 'node:fs';

const NAME = /^(ui|chr|env|sfx)_[a-z]+_[0-9]{2}\.(png|wav)$/;
const CELL = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)/g;

/** Each record as an object by the header's names, with the row number that a spreadsheet shows. */
function readCsv(path) {
  const rows = [[]];
  for (const [, quoted, bare, end] of `${readFileSync(path, 'utf8').trim()}\n`.matchAll(CELL)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== ',') rows.push([]);
  }
  const [header, ...records] = rows;
  return records
    .map((cells, i) => ({ line: i + 2, ...Object.fromEntries(header.map((name, j) => [name, cells[j] ?? ''])) }))
    .filter((record) => header.some((name) => record[name]));
}

const [list, report] = process.argv.slice(2).map(readCsv);
const describe = (row, rule, value) => `row ${row}, ${rule}, "${value}"`;
const seen = new Set();
const missing = [];
for (const { line, name } of list) {
  if (!name) missing.push(describe(line, 'not_empty', ''));
  if (name && !NAME.test(name)) missing.push(describe(line, 'pattern', name));
  if (name && seen.has(name)) missing.push(describe(line, 'unique', name));
  seen.add(name);
}

const wrong = [];
for (const { row, rule, value } of report) {
  const at = missing.indexOf(describe(row, rule, value));
  if (at < 0) wrong.push(describe(row, rule, value));
  else missing.splice(at, 1);
}

for (const fault of missing) console.log(`Missing from the report: ${fault}`);
for (const fault of wrong) console.log(`Not a fault of the list: ${fault}`);
if (missing.length + wrong.length) {
  console.log('The report needs the columns row, rule (pattern, unique or not_empty) and value. The header is row 1.');
  process.exit(1);
}
console.log(`The report lists all ${report.length} faults in ${list.length} assets, and nothing else.`);
