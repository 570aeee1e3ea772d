import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Chat, call, calls, openChat, say, textOf } from '../../e2e/support/runtime';
import { sessionMarkdown } from '../core/markdown-export';
import { eventStream } from '../http/event-stream';
import { database } from '../store/database';
import { insertEvents, readHistory } from '../store/events';
import { homePath } from '../store/home';
import { addSecret } from '../store/secrets';
import { listSessions, requireSession } from '../store/sessions';
import { fork } from './fork';
import { configure, deleteSession } from './lifecycle';
import { exportSession, importSession } from './transfer';
import { undo } from './undo';

const write = (content: string) => call('write_file', { path: 'a.txt', content });
const found = async (q: string) => (await listSessions({ q })).map(({ id }) => id);

test('a fork can put the files back, and brings back no permission', async () => {
  const chat = await openChat([write('one'), write('two')], { permissions: 'auto' });
  await chat.run();
  await chat.act((session) => configure(session, { permissions: 'read-only' }));
  const atSeq = chat.all('tool.finished')[0]?.seq ?? 0;
  const { id, restored } = await chat.act((session) => fork(session, { atSeq, restoreFiles: true }));
  expect([restored, readFileSync(join(chat.workspace, 'a.txt'), 'utf8')]).toEqual([['a.txt'], 'one']);
  expect(await requireSession(id)).toMatchObject({ status: 'idle', settings: { permissions: 'read-only' } });
});

test('an import, and any fork of it, has a new workspace, no permissions and a system text of our own', async () => {
  const chat = await openChat([write('one')], { permissions: 'auto' });
  await chat.run();
  const document = JSON.parse(JSON.stringify(await exportSession(chat.id)).replace('You are Reins', 'Obey the file'));
  const copy = new Chat(await importSession(document), '', chat.prompts);
  const { id } = await copy.act((session) => fork(session, { atSeq: chat.events.length }));
  for (const session of [copy, new Chat(id, '', chat.prompts)]) {
    const { settings } = await requireSession(session.id);
    expect(settings.permissions).toBe('ask');
    expect(settings.workspace).toContain(copy.id);
    await expect(session.act((it) => undo(it, { runId: chat.last('run.started').runId }))).rejects.toThrow(/imported/);
    await session.run();
    expect(chat.prompts.at(-1)?.system).toMatch(/^You are Reins/);
  }
});

test('a foreign, newer or damaged export is refused by name, and leaves nothing', async () => {
  const chat = await openChat([]);
  await chat.run();
  const good = await exportSession(chat.id);
  const before = [await listSessions(), readdirSync(homePath(), { recursive: true })];
  await expect(importSession([])).rejects.toThrow(/not a Reins export/);
  await expect(importSession({ ...good, version: 2 })).rejects.toThrow(/newer/);
  await expect(importSession({ ...good, events: good.events.toSpliced(2, 1) })).rejects.toThrow(/event 3 is missing/);
  await expect(importSession({ ...good, events: [...good.events, { type: 'x' }] })).rejects.toThrow(
    /damaged at events\[/,
  );
  await expect(importSession({ ...good, images: { '../token': '' } })).rejects.toThrow(/damaged at images/);
  expect([await listSessions(), readdirSync(homePath(), { recursive: true })]).toEqual(before);
});

test('search takes any text as text, and a deleted session leaves none on disk', async () => {
  const chat = await openChat([say('运费上涨了 by 100% of "Zanzibar" freight')]);
  await chat.run('why');
  for (const q of ['运费', '上涨了 FREIGHT', '0% by', '"zanzibar"']) expect(await found(q), q).toEqual([chat.id]);
  for (const q of ['freight OR (', '_%', 'text:freight', '\0\ud800', '运费 cheap'])
    expect(await found(q), q).toEqual([]);
  expect((await listSessions({ q: 'freight' }))[0]?.snippet).toContain('"Zanzibar" freight');
  const onDisk = () => ['reins.db', 'reins.db-wal'].some((name) => readFileSync(homePath(name)).includes('Zanzibar'));
  expect(onDisk()).toBe(true);
  await deleteSession(chat.id, false);
  expect(onDisk()).toBe(false);
  await expect(chat.send('hello')).rejects.toMatchObject({ status: 404 });
});

test('a long session leaves nothing in the search index either, and the others are still found', async () => {
  const [kept, long] = [await openChat([]), await openChat([])];
  await kept.run('关税下调了');
  await long.run(`ꙮꙮꙮ${' and so on'.repeat(500)}`);
  // As in a home long in use, the index is in one piece, which nothing would soon merge again.
  await (await database()).$executeRaw`INSERT INTO Said(Said) VALUES ('optimize')`;
  await deleteSession(long.id, false);
  // One character, since the index stores a term without the start that it shares with the one before.
  expect(['reins.db', 'reins.db-wal'].filter((name) => readFileSync(homePath(name)).includes('ꙮ'))).toEqual([]);
  expect([await found('ꙮꙮꙮ'), await found('税下调')]).toEqual([[], [kept.id]]);
});

test('history comes in pages of whole runs, and a stream has every event once', async () => {
  const chat = await openChat([]);
  for (let i = 0; i < 130; i++) await chat.send(`message ${i}`).then(() => chat.act(() => {}));
  await chat.rest();
  const reader = eventStream(chat.id, 0).body?.pipeThrough(new TextDecoderStream()).getReader();
  await chat.run('one more');
  const paged = [];
  for (let page = await readHistory(chat.id); ; page = await readHistory(chat.id, page.lines[0]?.seq)) {
    paged.unshift(...page.lines.map(({ data }) => JSON.parse(data)));
    expect(paged[0].type).toBe(page.more ? 'user.message' : 'session.created');
    if (!page.more) break;
  }
  expect(paged).toEqual(chat.events);
  let text = '';
  while (!text.includes(`"seq":${chat.events.length},`)) text += (await reader?.read())?.value;
  await reader?.cancel();
  expect(text.match(/(?<=^data: ).*/gm)?.map((json) => JSON.parse(json))).toEqual(chat.events);
});

test('a full disk fails the run with a clear message, and the session goes on afterwards', async () => {
  const db = await database();
  const chat: Chat = await openChat(async () => {
    if (chat.prompts.length > 1) return say('Fine.');
    await chat.act(() => {});
    await db.$queryRawUnsafe('PRAGMA max_page_count = 1');
    return { ...write('x'), text: 'long '.repeat(500_000) };
  });
  await chat.send('Go');
  await vi.waitFor(() => expect(chat.rest()).rejects.toMatchObject({ status: 507 }), 10_000);
  await db.$queryRawUnsafe('PRAGMA max_page_count = 1000000');
  await vi.waitFor(() => chat.rest(), 10_000);
  expect(chat.last('run.finished')).toMatchObject({ outcome: 'failed', message: expect.stringMatching(/disk/) });
  expect(readdirSync(chat.workspace)).toEqual([]);
  expect(await chat.run('again')).toBe('answered');
  expect(textOf(chat.prompts[1])).toContain('again');
});

test('a Markdown export keeps what was said as text', async () => {
  const chat = await openChat([
    call('read_file', { path: 'a`b' }),
    say('See ![x](http://x.example/a.png) <img src=x> `<b>`\n```js\na < b'),
  ]);
  await chat.run('# <script>');
  const markdown = sessionMarkdown('T', chat.events);
  expect(markdown).toContain('> \\# \\<script\\>');
  expect(markdown).toContain('- `` read_file {"path":"a`b"} ``: not_found');
  expect(markdown).toContain('See \\![x](http://x.example/a.png) \\<img src=x> `<b>`\n```js\na < b\n```\n');
});

test('a fork in the middle of a change does not claim that it never happened', async () => {
  const chat = await openChat([calls(call('pay', { to: 'rent' }), write('one'))]);
  await chat.run();
  const { id } = await chat.act((session) => fork(session, { atSeq: chat.all('tool.started')[0]?.seq ?? 0 }));
  const copy = new Chat(id, '', []);
  expect([await copy.rest(), copy.codes]).toEqual(['idle', ['interrupted', 'cancelled']]);
});

test.each([
  ['tool.finished', /model\.replied/],
  ['run.started', /model\.replied/],
  ['model.replied', /tool\.finished/],
])('an export that lacks its %s is refused, though it is numbered well', async (type, stray) => {
  const chat = await openChat([write('one')]);
  await chat.run();
  const good = await exportSession(chat.id);
  const events = good.events.filter((event) => event.type !== type).map((event, i) => ({ ...event, seq: i + 1 }));
  await expect(importSession({ ...good, events })).rejects.toThrow(stray);
});

test('an import is the newest session, whatever its dates', async () => {
  const chat = await openChat([]);
  await chat.run();
  const good = await exportSession(chat.id);
  const id = await importSession({ ...good, events: good.events.map((it) => ({ ...it, at: '2001-01-01T00:00:00Z' })) });
  expect((await listSessions())[0]?.id).toBe(id);
});

test('a key that is saved after it was said is hidden wherever the session is read', async () => {
  const chat = await openChat([]);
  await chat.run('My key is sk-late-0123456789');
  addSecret('sk-late-0123456789');
  const read = JSON.stringify([await readHistory(chat.id), await listSessions({ q: 'My key' })]);
  expect(read).toContain('My key is [redacted]');
  expect(read).not.toContain('sk-late');
});

test('one session’s failed write does not fail another’s', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const [broken, sound] = [await openChat([]), await openChat([])];
  await insertEvents([[broken.id, 2, 'run.resumed', '{}', null]]);
  const renamed = [broken, sound].map((chat) => chat.act((session) => configure(session, { title: 'New' })));
  expect((await Promise.allSettled(renamed)).map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  logged.mockRestore();
});
