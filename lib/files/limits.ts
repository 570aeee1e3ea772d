// Shared with the page, which checks before it sends or fetches.

/** The largest table that can be read. */
export const MAX_UPLOAD_BYTES = 2 * 1024 ** 3;
/** A picture or PDF is held whole in the page's memory. */
export const MAX_MEDIA_BYTES = 100 * 1024 ** 2;
/** Each is named in the prompt, and each picture is sent. */
export const MAX_ATTACHMENTS = 50;
