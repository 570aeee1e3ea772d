// A session's events as server-sent events: the stored ones at the reader's own pace, then the live ones.
import { draftsOf, watch } from '../runtime/viewers';
import { readPage } from '../store/events';

/** The page takes a longer silence for a lost connection. */
const PING_MS = 3000;
/** A viewer that stops reading while it catches up holds one page. */
const PAGE = { events: 500, bytes: 500_000 };
/** A viewer that falls this far behind is cut off. It loses nothing: it connects again after its last event. */
const MAX_BUFFERED_BYTES = 1_000_000;

/** Each write wakes the page four times, so streaming text leaves at this pace and not a token at a time. */
const DELTA_PACE_MS = 50;
const CHUNK_BYTES = 65_536;

export function eventStream(sessionId: string, after: number): Response {
  let sent = after;
  /** While it catches up: the last seq that was published. */
  let latest = 0;
  let live = false;
  let open = true;
  let close = (): void => {};
  let unsent = '';
  let send = (_text: string, _mayWait?: boolean): void => {};

  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        const ping = setInterval(() => (controller.desiredSize ?? 0) > 0 && send(': ping\n\n'), PING_MS).unref();
        const end = (): void => {
          close();
          controller.close();
        };
        const unwatch = watch(sessionId, {
          end,
          see(json, seq) {
            if (!live) latest = seq ?? latest;
            else if (seq === undefined || seq > sent) send(`data: ${json}\n\n`, seq === undefined);
          },
        });
        close = () => {
          open = false;
          clearInterval(ping);
          unwatch();
        };
        let pause: NodeJS.Timeout | undefined;
        function resume(): void {
          pause = unsent ? setTimeout(resume, DELTA_PACE_MS) : undefined;
          write();
        }
        send = (text, mayWait) => {
          unsent += text;
          // Events that are published together leave in one write.
          if (!mayWait || !pause || unsent.length > CHUNK_BYTES) queueMicrotask(write);
          if (mayWait) pause ??= setTimeout(resume, DELTA_PACE_MS);
        };
        function write(): void {
          if (!open || !unsent) return;
          if ((controller.desiredSize ?? 0) < -MAX_BUFFERED_BYTES) end();
          else controller.enqueue(Buffer.from(unsent));
          unsent = '';
        }
        send(': connected\n\n');
      },
      async pull() {
        if (live) return;
        const { lines, more } = await readPage(sessionId, sent, PAGE).catch((error) => {
          // The stream ends with this error, and a write to it would then throw.
          close();
          throw error;
        });
        sent = lines.at(-1)?.seq ?? sent;
        live = !more && latest <= sent;
        const messages = [...lines.map(({ data }) => data), ...(live ? draftsOf(sessionId) : [])];
        send(messages.map((json) => `data: ${json}\n\n`).join('') || ':\n\n');
        // The next pull must wait until this page counts as buffered.
        await Promise.resolve();
      },
      cancel: () => close(),
    },
    { highWaterMark: CHUNK_BYTES, size: (chunk) => chunk.length },
  );
  return new Response(body, {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}
