import { createHash } from 'node:crypto';
import { distance } from 'fastest-levenshtein';

/** What every provider takes as a tool's name. */
export const LEGAL_NAME = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;
const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;
/** What other agents call our tools, as loose names. A model that was trained there slips into them. */
const KNOWN_ELSEWHERE = new Map(
  Object.entries({
    run_command: /^(bash|sh|shell|terminal|exec|execute|execcommand|runshellcommand|runterminalcmd|python)$/,
    search_files: /^(grep|rg|ripgrep|grepsearch|codebasesearch)$/,
    list_files: /^(ls|glob|find|tree|listdir|listdirectory)$/,
    read_file: /^(cat|view|open|viewfile|openfile)$/,
    write_file: /^(createfile|savefile)$/,
    edit_file: /^(applypatch|patch|multiedit|replace|searchreplace|strreplace\w*)$/,
    delete_file: /^(rm|remove|removefile)$/,
    move_file: /^(mv|rename|renamefile)$/,
    fetch_url: /^(webfetch|curl|browse)$/,
    search_web: /^(websearch|googlesearch)$/,
  }),
);

/** `name` itself if it is legal. Otherwise a legal spelling, with a hash that keeps it apart from its neighbours. */
export function legalName(name: string): string {
  if (LEGAL_NAME.test(name)) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH);
  return `${legalCharacters(name).slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}_${hash}`;
}

/** Whether `legalName` could have made `tool` from a name of that MCP server's. */
export function mayBeFrom(server: string, tool: string): boolean {
  return tool.startsWith(legalCharacters(`${server}__`).slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1));
}

function legalCharacters(name: string): string {
  return name.replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
}

/** The same for `oldText`, `old-text` and `old_text`. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The candidates that `wrong` most likely stands for, best first. */
export function nearestNames(wrong: string, candidates: Iterable<string>, count: number): string[] {
  const target = looseName(wrong.slice(0, 2 * MAX_NAME_LENGTH));
  const remoteness = (candidate: string): number => {
    if (KNOWN_ELSEWHERE.get(candidate)?.test(target)) return 0;
    const name = looseName(candidate);
    const edits = distance(target, name) / Math.max(target.length, name.length, 1);
    // A name with its server left off, or a namespace put on, is nearer than its length suggests.
    return name.includes(target) || target.includes(name) ? edits / 4 : edits;
  };
  return Array.from(candidates, (name) => ({ name, remoteness: remoteness(name) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, count)
    .map(({ name }) => name);
}
