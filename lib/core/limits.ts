// Apart from their schema, so that the page can import them without zod.
export const MAX_ROUNDS = 30;
/** The instructions and the core tools alone need about this much. */
export const MIN_CONTEXT_TOKENS = 1000;
/** How deep a call's arguments or result may nest. An export that holds them must still pass as a request's body. */
export const MAX_CALL_DEPTH = 64;
