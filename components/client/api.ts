import { useEffect, useState } from 'react';
import useSWR, { mutate } from 'swr';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { currentLocale } from '@/components/i18n';

const UNREACHABLE = {
  en: 'Reins is not answering. Check that it is still running, then try again.',
  zh: 'Reins 没有响应。请确认它仍在运行，然后重试。',
};

/** The access token. A 401 clears it, which brings up pairing again. */
export const useToken = create<{ token: string | null }>()(
  persist((): { token: string | null } => ({ token: null }), { name: 'reins.token' }),
);

/** `status` is 0 where the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** The server is down, or still starting. */
  get unreachable(): boolean {
    return this.status === 0 || this.status === 503;
  }
}

/** An authorised request for `/api${path}`. Anything but a 2xx throws `ApiError` with the server's own words. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const { token } = useToken.getState();
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...init.headers };
  const response = await fetch(`/api${path}`, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ApiError(0, UNREACHABLE[currentLocale()]);
  });
  if (response.ok) return response;
  if (response.status === 401 && token === useToken.getState().token) useToken.setState({ token: null });
  const answer: { error?: { message?: string } } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, answer.error?.message ?? `${response.status} ${response.statusText}`);
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** JSON in and out: `api('POST', '/sessions', { model })`. */
export async function api<T = unknown>(method: Method, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  const json = body !== undefined && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  return (await request(path, { method, signal, ...json })).json();
}

const RETRY_MS = 1500;

export interface Resource<T> {
  data: T | undefined;
  error: ApiError | undefined;
  loading: boolean;
  reload(): Promise<unknown>;
}

/** A GET, shared by all who ask for the same path and fetched again when the window regains focus. `null` asks nothing. */
export function useResource<T>(
  path: string | null,
  options: { pollMs?: number; keepPrevious?: boolean } = {},
): Resource<T> {
  const resource = useSWR<T, ApiError>(path, (key: string) => api<T>('GET', key), {
    refreshInterval: options.pollMs,
    refreshWhenHidden: true,
    refreshWhenOffline: true,
    keepPreviousData: options.keepPrevious,
    dedupingInterval: 200,
    onErrorRetry: (error, _key, _config, retry) => error.unreachable && setTimeout(retry, RETRY_MS),
  });
  return { data: resource.data, error: resource.error, loading: resource.isLoading, reload: () => resource.mutate() };
}

/** Fetches again every resource on screen whose path begins with `prefix`. */
export function refresh(prefix: string): Promise<unknown> {
  return mutate((key) => typeof key === 'string' && key.startsWith(prefix));
}

/** `<img>` and `<a>` send no token, so files are shown by blob URL. The caller revokes it. */
export async function blobUrl(path: string, signal?: AbortSignal, type?: string): Promise<string> {
  const blob = await (await request(path, { signal })).blob();
  return URL.createObjectURL(type ? new Blob([blob], { type }) : blob);
}

export function useBlobUrl(path: string | null, type?: string): { url?: string; error?: ApiError } {
  const [loaded, setLoaded] = useState<{ path: string; url?: string; error?: ApiError }>();
  useEffect(() => {
    if (path === null) return;
    const stop = new AbortController();
    const loading = blobUrl(path, stop.signal, type);
    loading.then(
      (url) => stop.signal.aborted || setLoaded({ path, url }),
      (error: ApiError) => stop.signal.aborted || setLoaded({ path, error }),
    );
    return () => {
      stop.abort();
      loading.then(URL.revokeObjectURL, () => {});
    };
  }, [path, type]);
  return loaded?.path === path ? loaded : {};
}

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_GRACE_MS = 30_000;

export async function download(path: string, fileName: string): Promise<void> {
  const href = await blobUrl(path);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
