import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { closeCheckpoint, openCheckpoint, survey } from '../workspace/checkpoints';
import { download } from './download';
import { findFiles, listFolder } from './listing';
import { previewOf } from './preview';
import { receiveUpload } from './upload';
import { withVersion } from './version';

const upload = (workspace, name, body, headers = {}) =>
  receiveUpload(workspace, name, new Request('http://localhost', { method: 'POST', body, headers }), (work) => work());
const pathsOf = ({ entries }) => entries.map(({ path }) => path);
const textOf = (workspace, version) => withVersion(workspace, version, download).then((response) => response.text());

test('uploads of one name, even at once, each get their own', async () => {
  const workspace = scratchFolder({ 'uploads/a.csv': 'mine' });
  const saved = await Promise.all(['one', 'two'].map((body) => upload(workspace, 'a.csv', body)));
  expect(saved.map(({ path }) => readFileSync(join(workspace, path), 'utf8'))).toEqual(['one', 'two']);
  expect(readFileSync(join(workspace, 'uploads/a.csv'), 'utf8')).toBe('mine');
});

test.each([
  ['../../a.txt', 'a.txt'],
  ['C:\\Users\\me\\报表.xlsx', '报表.xlsx'],
  ['..', 'file'],
  ['con.txt', 'con_.txt'],
  ['a:b\n.txt', 'a_b_.txt'],
  [`${'表'.repeat(200)}.csv`, `${'表'.repeat(66)}.csv`],
])('an upload called %j is saved as %j', async (name, saved) => {
  expect((await upload(scratchFolder(), name, 'x')).path).toBe(`uploads/${saved}`);
});

test('an upload that is too large or breaks off leaves nothing', async () => {
  const workspace = scratchFolder();
  await expect(upload(workspace, 'a', 'x', { 'content-length': '9999999999' })).rejects.toMatchObject({ status: 413 });
  await expect(upload(workspace, 'a', 'x', { 'content-length': '9' })).rejects.toThrow('broke off');
  expect(readdirSync(workspace)).toEqual([]);
});

test('no link leads out of the workspace', async () => {
  const [workspace, outside] = [scratchFolder({ 'a.txt': 'inside' }), scratchFolder({ 'b.txt': 'outside' })];
  symlinkSync(outside, join(workspace, 'uploads'), 'junction');
  expect(await textOf(workspace, { path: 'a.txt' })).toBe('inside');
  await expect(textOf(workspace, { path: 'uploads/b.txt' })).rejects.toThrow('outside the workspace');
  await expect(listFolder(workspace, 'uploads')).rejects.toThrow('outside the workspace');
  await expect(upload(workspace, 'c.txt', 'x')).rejects.toThrow('outside the workspace');
  expect(pathsOf(await findFiles(workspace, 'b.txt'))).toEqual([]);
});

test('listings put folders first, and a search puts the best names first', async () => {
  const workspace = scratchFolder({
    'a10.txt': '',
    'a2.txt': '',
    'plan/x': '',
    'z/Plan.md': '',
    'my-plan': '',
    'node_modules/plan': '',
    '.git/plan': '',
  });
  expect(pathsOf(await listFolder(workspace, '.'))).toEqual([
    'node_modules',
    'plan',
    'z',
    'a2.txt',
    'a10.txt',
    'my-plan',
  ]);
  expect(pathsOf(await findFiles(workspace, 'plan'))).toEqual(['z/Plan.md', 'my-plan', 'plan/x']);
});

test('an earlier version comes from its checkpoint, and only in its own workspace', async () => {
  const workspace = scratchFolder({ 'a.txt': 'old' });
  const before = await openCheckpoint(await survey(workspace, ['a.txt']), 'session');
  writeFileSync(join(workspace, 'a.txt'), 'newer');
  await closeCheckpoint(before);
  expect(await textOf(workspace, { path: 'a.txt', before })).toBe('old');
  await expect(textOf(scratchFolder(), { path: 'a.txt', before })).rejects.toThrow('was not kept');
});

test.each([
  [
    'long UTF-8',
    '汉字，'.repeat(50_001).replace('汉', 'a'),
    { kind: 'text', truncated: true, text: expect.stringMatching(/^a字，汉/) },
  ],
  ['GBK', iconv.encode('第三季度销售报表，请查收。', 'gbk'), { kind: 'text', text: '第三季度销售报表，请查收。' }],
  ['bytes', gzipSync(Array.from({ length: 999 }, (_, i) => i * i).join()), { kind: 'binary' }],
])('a preview of %s', async (_, content, expected) => {
  const preview = (file) => previewOf('session', file, {}, new AbortController().signal);
  expect(await withVersion(scratchFolder({ a: content }), { path: 'a' }, preview)).toMatchObject(expected);
});
