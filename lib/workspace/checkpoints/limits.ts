const MiB = 1024 * 1024;

/** Copying one larger file would hold a command up for seconds. */
export const MAX_FILE_BYTES = 256 * MiB;
/** What one checkpoint keeps, smallest files first. Its before and after must both fit in the quota. */
export const MAX_TREE_BYTES = 2048 * MiB;
/** A scan of more takes seconds, twice for every command. */
export const MAX_ENTRIES = 200_000;
/** For all workspaces together. Past it, the oldest checkpoints go. */
export const QUOTA_BYTES = 5120 * MiB;
export const RETENTION_DAYS = 30;
