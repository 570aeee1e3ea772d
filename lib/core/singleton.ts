/** One value for the whole process. Next may load a module more than once, so a module variable is not enough. */
export function singleton<T>(name: string, create: () => T): () => T {
  const key = Symbol.for(`reins.${name}`);
  const holder = globalThis as Record<symbol, T | undefined>;
  return () => (holder[key] ??= create());
}
