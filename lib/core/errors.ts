// Errors are known by `name`, not `instanceof`: Next may load this module more than once.
import type { ErrorCode, ToolResult } from './result';

/** A failure that a tool expects, and that the model can act on. Anything else that a tool throws is a bug. */
export class ToolError extends Error {
  override readonly name = 'ToolError';

  /** `data` is what the call produced before it failed, such as a command's output. */
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

const HTTP_STATUS = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  storage: 507,
} as const;

/** A request that cannot be served, with a message that says what to do. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  readonly status: number;

  constructor(
    readonly code: keyof typeof HTTP_STATUS,
    message: string,
  ) {
    super(message);
    this.status = HTTP_STATUS[code];
  }
}

/** `passing` is worth a retry, `overflow` a compaction and `no_tools` the text protocol. `lasting` ends the run. */
export type ModelFault = 'passing' | 'overflow' | 'no_tools' | 'lasting';

export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    readonly fault: ModelFault,
    message: string,
    readonly hints: { retryAfterMs?: number; window?: number } = {},
  ) {
    super(message);
  }
}

const named =
  <T extends Error>(name: T['name']) =>
  (error: unknown): error is T =>
    (error as Error | undefined)?.name === name;

export const isToolError = named<ToolError>('ToolError');
export const isRequestError = named<RequestError>('RequestError');
export const isModelError = named<ModelError>('ModelError');

/** Blames a field of the request for what `work` refuses. */
export function blaming<T>(field: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw isToolError(error) ? new RequestError('bad_request', `${field}: ${error.message}`) : error;
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const RETRYABLE: readonly ErrorCode[] = ['invalid_arguments', 'unknown_tool', 'conflict', 'timeout', 'skipped'];

export function failure(code: ErrorCode, message: string, data?: unknown): ToolResult {
  return {
    status: 'error',
    error: { code, message, retryable: RETRYABLE.includes(code) },
    ...(data !== undefined && { data }),
  };
}
