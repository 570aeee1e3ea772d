// What a remembered rule covers. Allowing is strict and refusing is generous, so a doubt never lets a call through.
import { posix } from 'node:path';
import type { RulePattern, Subject } from '../core/approval';
import { sameJson } from '../core/json';
import { inFolder, overlap } from '../core/paths';
import { parseShell, type Segment } from '../shell/parse';
import { prefixOf } from '../shell/prefix';
import { onlyTrims } from '../shell/reading';
import { gitArguments, possibleCommands, programOf } from '../shell/unwrap';

type CommandSubject = Extract<Subject, { kind: 'command' }>;
type Rule = { pattern: RulePattern };

/** These change what the commands after them mean, so approving one alone says nothing of a chain. */
const CHANGES_THE_SHELL = new Set(
  `cd pushd popd export unset set shopt source . alias eval exec trap umask hash enable declare typeset readonly
   builtin command read printf`.split(/\s+/),
);

/** The rules that could be saved for `subject`, narrowest first. */
export function offersFor(subject: Subject): RulePattern[] {
  switch (subject.kind) {
    case 'command':
      return commandOffers(subject);
    case 'paths':
      return [
        { kind: 'paths', value: subject.paths },
        ...[...new Set([commonFolder(subject.paths), '.'])].map((value) => ({ kind: 'folder' as const, value })),
      ];
    case 'origin':
      return [{ kind: 'origin', value: subject.origin }];
    case 'tool':
      return [{ kind: 'tool', value: subject.definition }];
  }
}

function commandOffers({ command, access }: CommandSubject): RulePattern[] {
  const exact: RulePattern = { kind: 'command', value: command.trim(), access };
  const { segments, flat } = parseShell(command);
  const [prefix, ...others] = new Set(withoutTrims(segments).map(prefixOf));
  const offered = flat && access === 'sandboxed' && prefix !== undefined && others.length === 0;
  return offered ? [exact, { kind: 'prefix', value: prefix, access }] : [exact];
}

/** Models seldom run `npm test` without a `| tail`, which needs no approval of its own. */
const withoutTrims = (segments: Segment[]): Segment[] => segments.filter((segment) => !onlyTrims(segment));

function commonFolder(paths: string[]): string {
  let folder = posix.dirname(paths[0] ?? '.');
  while (folder !== posix.dirname(folder) && !paths.every((path) => inFolder(folder, path))) {
    folder = posix.dirname(folder);
  }
  return folder;
}

/** A rule by which `rules` cover the whole of `subject`. */
export function allowedBy<R extends Rule>(rules: R[], subject: Subject): R | undefined {
  if (subject.kind === 'command') return commandAllowedBy(rules, subject);
  return rules.find(({ pattern }) => {
    if (subject.kind !== 'paths') return sameJson(pattern, offersFor(subject)[0]);
    if (pattern.kind === 'folder') return subject.paths.every((path) => inFolder(pattern.value, path));
    // The order counts: a move from a to b is not a move from b to a.
    return pattern.kind === 'paths' && sameJson(pattern.value, subject.paths);
  });
}

function commandAllowedBy<R extends Rule>(rules: R[], { command, access }: CommandSubject): R | undefined {
  const usable = rules.filter(({ pattern }) => 'access' in pattern && pattern.access === access);
  const exact = usable.find(({ pattern }) => pattern.kind === 'command' && pattern.value.trim() === command.trim());
  if (exact || usable.length === 0 || access !== 'sandboxed') return exact;
  const { segments, flat, piped } = parseShell(command);
  if (!flat) return undefined;
  const covering = withoutTrims(segments).map((segment) =>
    usable.find(({ pattern }) =>
      pattern.kind === 'prefix'
        ? pattern.value === prefixOf(segment)
        : // A pipe would feed an approved command input that the user never saw.
          pattern.kind === 'command' && !piped && isSameCommand(pattern.value, segment),
    ),
  );
  return covering.every(Boolean) ? covering[0] : undefined;
}

function isSameCommand(approved: string, segment: Segment): boolean {
  const { literal, globbed, redirection, words } = segment;
  if (!literal || globbed || redirection !== 'none' || CHANGES_THE_SHELL.has(words[0] ?? '')) return false;
  // Quoted and bare, a tilde reads the same here and means different things.
  if (words.some((word) => word.includes('~'))) return false;
  const { segments, flat } = parseShell(approved);
  return flat && sameJson(segments, [segment]);
}

/** A rule that covers any part of `subject`. */
export function rejectedBy<R extends Rule>(rules: R[], subject: Subject): R | undefined {
  if (rules.length === 0) return undefined;
  if (subject.kind === 'command') return commandRejectedBy(rules, subject.command);
  if (subject.kind !== 'paths') return allowedBy(rules, subject);
  return rules.find(({ pattern }) => {
    const refused = pattern.kind === 'paths' ? pattern.value : pattern.kind === 'folder' ? [pattern.value] : [];
    return refused.some((one) => subject.paths.some((other) => overlap(one.toLowerCase(), other.toLowerCase())));
  });
}

function commandRejectedBy<R extends Rule>(rules: R[], command: string): R | undefined {
  const candidates = possibleCommands(parseShell(command).segments);
  return rules.find(({ pattern }) => {
    if (pattern.kind === 'prefix') {
      const prefix = pattern.value.split(' ').map((word, i) => (i === 0 ? programOf(word) : word));
      return candidates.some(([program, ...args]) => {
        const words = [program, ...(program === 'git' ? gitArguments(args) : args)];
        return prefix.every((word, i) => word === words[i]);
      });
    }
    if (pattern.kind !== 'command') return false;
    if (pattern.value.trim() === command.trim()) return true;
    const refused = parseShell(pattern.value).segments;
    // A refused `echo x > file` is about the file, and must not refuse every `echo x`.
    if (refused.some(({ redirection }) => redirection === 'writing')) return command.includes(pattern.value.trim());
    return (
      refused.length > 0 &&
      refused.every(({ words: [program, ...args] }) =>
        candidates.some((words) => sameJson(words, [programOf(program), ...args])),
      )
    );
  });
}
