// Reads a command line with a real Bash parser, and keeps only what the policy needs to know of it.
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';

export interface Segment {
  /** The program and its arguments, with quoting removed. Expansions stay as written. */
  words: string[];
  /** What the words say is what runs: no expansion, substitution or assignment. Globs are allowed. */
  literal: boolean;
  /** It has a glob, which the shell may turn into any file names. */
  globbed: boolean;
  /** `silent` only reads a file, joins streams or discards one. */
  redirection: 'none' | 'silent' | 'writing';
}

export interface ShellLine {
  /** Every simple command, however deeply nested. */
  segments: Segment[];
  /** It parsed, and is only simple commands joined by `;`, `&&`, `||`, `|` or new lines. */
  flat: boolean;
  piped: boolean;
  /** The files that any part of it redirects from or to. */
  redirected: string[];
}

const FLAT_NODES = new Set(['Script', 'Statement', 'AndOr', 'Pipeline', 'Command']);
const LITERAL_PARTS = new Set(['Literal', 'SingleQuoted', 'Glob']);

export function parseShell(source: string): ShellLine {
  const line: ShellLine = { segments: [], flat: true, piped: false, redirected: [] };
  const pending: SyntaxNode[] = [parse(source)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'Command') line.segments.push(segmentOf(node));
    if (node.type === 'Pipeline') line.piped = true;
    if (node.type === 'Redirect' && node.target) line.redirected.push(node.target.value);
    if (!isFlat(node)) line.flat = false;
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) pending.push(child);
  }
  return line;
}

function isFlat(node: SyntaxNode): boolean {
  if (node.type === 'Script') return !node.errors?.length;
  if (node.type === 'Statement') return !node.background && FLAT_NODES.has(node.command.type);
  if (node.type === 'Pipeline' && node.prefixes.length > 0) return false;
  if (node.type === 'AndOr' || node.type === 'Pipeline') return node.commands.every(({ type }) => FLAT_NODES.has(type));
  return true;
}

function segmentOf(command: Command): Segment {
  const said = [...(command.name ? [command.name] : []), ...command.args];
  const targets = command.redirects.flatMap((each) => (each.type === 'Redirect' && each.target ? [each.target] : []));
  const assigns = command.prefix.some(({ type }) => type === 'Assignment');
  const silent = command.redirects.every(isSilent);
  return {
    words: said.map((word) => (word.type === 'Word' ? word.value : word.text)),
    literal: !assigns && [...said, ...targets].every((word) => word.type === 'Word' && isLiteral(word)),
    globbed: said.some((word) => word.type === 'Word' && word.parts?.some(({ type }) => type === 'Glob')),
    redirection: command.redirects.length === 0 ? 'none' : silent ? 'silent' : 'writing',
  };
}

function isLiteral(word: Word): boolean {
  return (word.parts ?? []).every((part) => {
    const inner = part.type === 'DoubleQuoted' || part.type === 'Glob' ? (part.parts ?? []) : [part];
    return inner.every(({ type }) => LITERAL_PARTS.has(type));
  });
}

function isSilent(redirection: Redirection): boolean {
  if (redirection.type !== 'Redirect' || redirection.descriptor?.type === 'FileDescriptorVariable') return false;
  const target = redirection.target?.value ?? '';
  if (redirection.operator === '<') return !target.startsWith('/dev/');
  return target === '/dev/null' || (redirection.operator === '>&' && /^[12]$/.test(target));
}

/** Every word and redirection target of a command line, unquoted. */
export function wordsOf(command: string): string[] {
  const { segments, redirected } = parseShell(command);
  return [...segments.flatMap(({ words }) => words), ...redirected];
}
