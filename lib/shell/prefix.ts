import type { Segment } from './parse';

const PACKAGE_SCRIPTS = /^(test|start|build|lint|ls|list|why|run (?!env$)\w[\w:.-]*)$/;
const BUILD_TARGET = /^(?!install|uninstall|publish|deploy|release|upload|push|exec)[a-z][\w:.-]*$/;

/**
 * The subcommands that a rule may cover with any arguments. It is an allow-list, so that no shell, interpreter,
 * wrapper, installer or network tool gets a prefix by being overlooked.
 */
const SUBCOMMANDS = new Map<string, RegExp>([
  ['git', /^(add|commit|status|diff|log|show|blame|branch|tag)$/],
  ['npm', PACKAGE_SCRIPTS],
  ['pnpm', PACKAGE_SCRIPTS],
  ['yarn', PACKAGE_SCRIPTS],
  ['bun', /^(test|build)$/],
  ['deno', /^(test|fmt|lint|check)$/],
  ['cargo', /^(build|check|test|bench|clippy|fmt|doc|tree)$/],
  ['go', /^(build|test|vet|fmt|list|doc)$/],
  ['dotnet', /^(build|test|format)$/],
  ['swift', /^(build|test)$/],
  ['mix', /^(compile|test|format)$/],
  ['ruff', /^(check|format)$/],
  ['biome', /^(check|format|lint)$/],
  ['mvn', /^(compile|test|package|verify)$/],
  ['make', BUILD_TARGET],
  ['just', BUILD_TARGET],
  ['gradle', BUILD_TARGET],
  ['./gradlew', BUILD_TARGET],
]);

/** The program and subcommand by which a rule may cover `segment`, if it has such a prefix. */
export function prefixOf({ words, literal, redirection }: Segment): string | undefined {
  if (!literal || redirection !== 'none') return undefined;
  const [program = '', ...rest] = words;
  const named = rest.slice(0, rest[0] === 'run' ? 2 : 1);
  if (named.some((word) => /\s/.test(word))) return undefined;
  return SUBCOMMANDS.get(program)?.test(named.join(' ')) ? [program, ...named].join(' ') : undefined;
}
