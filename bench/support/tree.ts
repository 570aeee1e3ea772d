import { scratchFolder } from '../../e2e/support/scratch';

const FILES_A_FOLDER = 20;
const FOLDERS_A_PACKAGE = 25;

/** A repository of `count` source files of about 600 bytes, no two alike. */
export function sourceTree(count: number): string {
  const files = Array.from({ length: count }, (_, index) => {
    const folder = Math.floor(index / FILES_A_FOLDER);
    const path = `package-${Math.floor(folder / FOLDERS_A_PACKAGE)}/folder-${folder}/file-${index}.ts`;
    return [path, `export const value${index} = compute(${index});\n`.repeat(15)];
  });
  return scratchFolder({ ...Object.fromEntries(files), '.git/HEAD': 'ref: refs/heads/main\n', '.env': 'A=1\n' });
}
