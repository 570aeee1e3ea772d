// The files that go with a draft. In a session they are uploaded at once; on the start page, once there is a session.
import { create } from 'zustand';
import { refresh, useToken } from '@/components/client/api';
import { NEW_SESSION } from '@/components/composer/draft';
import { currentLocale } from '@/components/i18n';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/lib/core/errors';
import { MAX_ATTACHMENTS, MAX_UPLOAD_BYTES } from '@/lib/files/limits';
import { messages } from './messages';

export interface Attachment {
  key: number;
  /** The draft that it belongs to. */
  draftKey: string;
  name: string;
  /** Where it is in the workspace, once it is there. */
  path?: string;
  file?: File;
  /** From 0 to 1, while it is being sent. */
  progress?: number;
  upload?: Promise<string>;
  stop: AbortController;
}

export const useAttachments = create<{ all: Attachment[] }>(() => ({ all: [] }));

let keys = 0;
/** One upload at a time, which leaves the browser's other connections free. */
let queue: Promise<unknown> = Promise.resolve();

const ofDraft = (draftKey: string): Attachment[] =>
  useAttachments.getState().all.filter((one) => one.draftKey === draftKey);

function update(key: number, change: Partial<Attachment>): void {
  useAttachments.setState(({ all }) => ({ all: all.map((one) => (one.key === key ? { ...one, ...change } : one)) }));
}

function add(attachment: Omit<Attachment, 'key' | 'stop'>): Attachment | undefined {
  if (ofDraft(attachment.draftKey).length >= MAX_ATTACHMENTS)
    return void toast(messages[currentLocale()].tooMany(MAX_ATTACHMENTS), 'danger');
  const added = { ...attachment, key: ++keys, stop: new AbortController() };
  useAttachments.setState(({ all }) => ({ all: [...all, added] }));
  return added;
}

/** Takes it off the message. A file that has arrived stays in the workspace. */
export function detach({ key, stop }: Attachment): void {
  stop.abort();
  useAttachments.setState(({ all }) => ({ all: all.filter((one) => one.key !== key) }));
}

export function attachPath(draftKey: string, path: string): void {
  if (!ofDraft(draftKey).some((one) => one.path === path)) add({ draftKey, name: path, path });
}

export function attachFiles(draftKey: string, files: Iterable<File>): void {
  for (const file of files) {
    if (file.size > MAX_UPLOAD_BYTES) {
      toast(messages[currentLocale()].tooLarge(file.name, `${MAX_UPLOAD_BYTES / 1024 ** 3} GiB`), 'danger');
      continue;
    }
    const added = add({ draftKey, name: file.name, file });
    if (!added || draftKey === NEW_SESSION) continue;
    const upload = enqueue(added, file, draftKey);
    update(added.key, { upload });
    upload.then(
      (path) => update(added.key, { path }),
      (error: unknown) => {
        if (!added.stop.signal.aborted) toast(messageOf(error), 'danger');
        detach(added);
      },
    );
  }
}

/** Waits until the draft's files are in the session's workspace, and has `send` send their paths. */
export async function sendWithAttachments<T>(
  draftKey: string,
  sessionId: string,
  send: (paths: string[]) => Promise<T>,
): Promise<T> {
  const attached = ofDraft(draftKey);
  const paths = await Promise.all(
    attached.map(async (one) => {
      try {
        return one.path ?? (await (one.upload ?? enqueue(one, one.file as File, sessionId)));
      } catch (error) {
        if (!one.stop.signal.aborted) throw error;
        return [];
      }
    }),
  );
  const answer = await send(paths.flat());
  attached.forEach(detach);
  return answer;
}

function enqueue({ key, stop }: Attachment, file: File, sessionId: string): Promise<string> {
  update(key, { progress: 0 });
  const upload = queue
    .then(() => post(sessionId, file, stop.signal, (progress) => update(key, { progress })))
    .finally(() => {
      update(key, { progress: undefined });
      void refresh(`/sessions/${sessionId}/files`);
    });
  queue = upload.catch(() => {});
  return upload;
}

/** Not `fetch`, which reports no progress. */
function post(
  sessionId: string,
  file: File,
  signal: AbortSignal,
  onProgress: (progress: number) => void,
): Promise<string> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `/api/sessions/${sessionId}/files?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader('authorization', `Bearer ${useToken.getState().token}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response.path);
      else reject(new Error(request.response?.error?.message ?? messages[currentLocale()].failed(file.name)));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
