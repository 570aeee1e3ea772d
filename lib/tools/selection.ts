// Which schemas a message brings with it. Every other tool stays a `find_tools` away, and costs nothing.
import type { ToolSpec } from '../core/events';
import { enabled } from './catalogue';
import { specOf } from './schema';

/** The core tools, and the modules that `text` calls for. */
export async function toolsFor(text: string): Promise<ToolSpec[]> {
  return enabled()
    .modules.filter(({ offered }) => offered === 'always' || (offered && text.search(offered) >= 0))
    .flatMap(({ tools }) => tools.map(specOf));
}

/** What a later message calls for, beyond the tools that the session already knows. */
export async function moreToolsFor(text: string, known: Set<string>): Promise<ToolSpec[]> {
  return (await toolsFor(text)).filter(({ name }) => !known.has(name));
}
