import { messageOf, RequestError } from '../core/errors';
import { nestsDeeperThan } from '../core/json';

const MAX_BODY_BYTES = 2_000_000;
/** Far more than any real body needs, and far less than would overflow the stack. */
const MAX_DEPTH = 100;

/** An empty body reads as `{}`. */
export async function readJson(request: Request, maxBytes: number = MAX_BODY_BYTES): Promise<unknown> {
  const tooLarge = (): RequestError =>
    new RequestError(
      'too_large',
      `The request is over ${maxBytes / 1e6} MB. Put long text in a file of the workspace, and name the file.`,
    );
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const value = parseJson(new TextDecoder().decode(Buffer.concat(chunks)) || '{}');
  if (nestsDeeperThan(value, MAX_DEPTH))
    throw new RequestError('bad_request', `The body nests more than ${MAX_DEPTH} levels deep.`);
  return value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RequestError('bad_request', `The body is not valid JSON: ${messageOf(error)}`);
  }
}
