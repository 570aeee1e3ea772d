// Apart from their schema, so that the page can import them without zod.
export const MAX_ROUNDS = 30;
/** The instructions and the core tools alone need about this much. */
export const MIN_CONTEXT_TOKENS = 1000;
