// All that must be known of a call before it is judged. Nothing here has a side effect.
import { isToolError, ToolError } from '../core/errors';
import type { JsonObject } from '../core/json';
import type { Case } from '../core/policy';
import type { Risk } from '../core/result';
import type { Call } from '../core/state';
import { findRule } from '../memory/rules';
import { parseArguments } from '../tools/arguments';
import { findTool, specOf, unknownToolMessage } from '../tools/registry';
import type { Prepared, Tool, ToolContext } from '../tools/tool';
import { type Survey, survey } from '../workspace/checkpoints';
import { hashOf } from '../workspace/hash';

export interface Ready {
  tool: Tool;
  args: JsonObject;
  prepared: Prepared;
}

export interface Matter extends Ready, Case {
  risk: Risk;
  survey?: Survey;
}

export async function ready(call: Call, context: ToolContext): Promise<Ready> {
  const { request, resolution } = call;
  const given = resolution?.args ?? (request?.completed ? request.args : (call.edited ?? call.args));
  return prepare(call.tool, given, context);
}

/** Throws `ToolError` where the call could not run with `given`. */
export async function prepare(name: string, given: unknown, context: ToolContext): Promise<Ready> {
  const tool = await findTool(name);
  if (!tool) throw new ToolError('unknown_tool', unknownToolMessage(name));
  const args = parseArguments(tool, given);
  const prepared = tool.prepare ? await tool.prepare(args, context) : byRiskAlone(tool);
  return { tool, args: prepared.args ?? args, prepared };
}

function byRiskAlone(tool: Tool): Prepared {
  if (tool.risk === 'read') return {};
  if (tool.risk === 'write') return { writes: 'anywhere' };
  return {
    writes: 'anywhere',
    ask: tool.risk,
    subject: { kind: 'tool', definition: hashOf(JSON.stringify(specOf(tool))) },
  };
}

export async function examine(call: Call, context: ToolContext, what: Ready): Promise<Matter> {
  const { sessionId, workspace } = context;
  const { ask, subject, writes, harmless, risk = what.tool.risk } = what.prepared;
  const surveyed = writes && (await survey(workspace, writes));
  return {
    ...what,
    call,
    risk,
    ask,
    subject,
    changes: risk !== 'read' && !harmless,
    survey: surveyed,
    // A checkpoint brings back files, but nothing that has left the workspace.
    undoable: risk === 'external' && !harmless ? false : surveyed?.undoable,
    rule: subject && (await findRule({ sessionId, workspace, tool: call.tool, subject })),
    outdated: await isOutdated(call, context, what),
  };
}

async function isOutdated({ tool, request, resolution }: Call, context: ToolContext, what: Ready): Promise<boolean> {
  if (resolution?.args && what.prepared.guessed) return true;
  if (!request?.fingerprint) return false;
  try {
    // The fingerprint is of the call as it was shown, and not as it was edited.
    const shown = resolution?.args ? await prepare(tool, request.args, context) : what;
    return shown.prepared.fingerprint !== request.fingerprint;
  } catch (error) {
    if (isToolError(error)) return true;
    throw error;
  }
}
