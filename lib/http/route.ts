import { z } from 'zod';
import { isRequestError, isToolError, RequestError } from '../core/errors';
import { redact } from '../store/secrets';
import { checkToken } from './access';
import { readJson } from './body';
import { checkOrigin } from './origin';

interface RouteSpec<Body, Query> {
  /** One line for the API reference. */
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** The shape of the JSON answer, for the API reference. */
  answer?: z.ZodType;
  /** The media type of an answer that is not JSON. */
  produces?: string;
  maxBytes?: number;
  /** Needs no token. `Host` and `Origin` are still checked. */
  open?: boolean;
}

interface RouteInput<Body, Query> {
  body: Body;
  query: Query;
  /** A dynamic segment of the path. */
  param(name: string): string;
  request: Request;
}

export type RouteHandler = ((request: Request, context: { params: Promise<unknown> }) => Promise<Response>) & {
  spec: RouteSpec<unknown, unknown>;
};

/** Every route is made here, so none can forget the access checks. `handle` returns a `Response`, or a value to send as JSON. */
export function route<Body = undefined, Query = undefined>(
  spec: RouteSpec<Body, Query>,
  handle: (input: RouteInput<Body, Query>) => unknown,
): RouteHandler {
  async function serve(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    try {
      checkOrigin(request);
      if (!spec.open) checkToken(request);
      const params = (await context.params) as Record<string, string> | undefined;
      const query = spec.query && parse(spec.query, Object.fromEntries(new URL(request.url).searchParams));
      const body = spec.body && parse(spec.body, await readJson(request, spec.maxBytes));
      const answer = await handle({
        body: body as Body,
        query: query as Query,
        param: (name) => params?.[name] ?? '',
        request,
      });
      return answer instanceof Response ? answer : json(answer ?? {}, 200);
    } catch (error) {
      return errorResponse(error);
    }
  }
  return Object.assign(serve, { spec });
}

function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${z.core.toDotPath(path) || 'body'}: ${message}`);
  throw new RequestError('bad_request', problems.join('; '));
}

function errorResponse(error: unknown): Response {
  // Routes share helpers with tools, such as the path resolver.
  const known = isToolError(error)
    ? new RequestError(
        error.code === 'not_found' || error.code === 'conflict' ? error.code : 'bad_request',
        error.message,
      )
    : error;
  if (isRequestError(known)) return json({ error: { code: known.code, message: redact(known.message) } }, known.status);
  console.error(error);
  return json({ error: { code: 'internal', message: 'Reins hit a bug. Its terminal has the details.' } }, 500);
}

function json(value: unknown, status: number): Response {
  // On loopback, gzip takes longer than the bytes that it saves.
  return Response.json(value, { status, headers: { 'cache-control': 'no-store, no-transform' } });
}
