import { expect, test } from 'vitest';
import { entriesAt, historyOf, keptIn } from './history';

const changes = (checkpointId, files) => ({
  checkpointId,
  files: Object.entries(files).map(([path, change]) => ({ path, change })),
});
const LOG = [
  {
    type: 'tool.finished',
    changes: changes('1', { 'a.txt': 'modified', 'new.txt': 'created', 'old/b.txt': 'deleted' }),
  },
  {
    type: 'files.undone',
    undone: ['1'],
    conflicts: ['a.txt'],
    changes: changes('2', { 'new.txt': 'deleted', 'old/b.txt': 'created' }),
  },
  {
    type: 'files.undone',
    undone: ['2'],
    conflicts: [],
    changes: changes('3', { 'new.txt': 'created', 'old/b.txt': 'deleted' }),
  },
];
const ON_DISK = ['a.txt', 'new.txt'].map((path) => ({ path, folder: false }));

test.each([
  [0, [], ['old', 'a.txt'], '1'],
  [1, ['a.txt', 'new.txt', 'old/b.txt'], ['old', 'a.txt', 'new.txt'], '1'],
  [2, ['a.txt'], ['old', 'a.txt'], '3'],
  [3, ['a.txt', 'new.txt', 'old/b.txt'], ['old', 'a.txt', 'new.txt'], '1'],
])('after %i of a change, its undo and its redo', (shown, marked, listed, checkpoint) => {
  const history = historyOf(LOG, shown);
  expect([...history.marks.keys()]).toEqual(marked);
  expect(entriesAt('.', ON_DISK, history).map(({ path }) => path)).toEqual(listed);
  expect(keptIn(history, 'old/b.txt')).toBe(checkpoint);
});
