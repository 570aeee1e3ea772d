// Paths relative to a workspace, with forward slashes.

export const inFolder = (folder: string, path: string): boolean => folder === '.' || path.startsWith(`${folder}/`);

/** They are the same, or one holds the other. */
export const overlap = (a: string, b: string): boolean => a === b || inFolder(a, b) || inFolder(b, a);
