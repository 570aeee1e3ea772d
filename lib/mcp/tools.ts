// An MCP server's tools, as tools of Reins.
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { ToolError } from '../core/errors';
import { type JsonObject, nestsDeeperThan, sameJson } from '../core/json';
import { foreignInput } from '../tools/foreign-input';
import { legalName } from '../tools/names';
import { rewritten, withoutKeywords } from '../tools/schema';
import { type RunContext, type Tool, tool } from '../tools/tool';
import { hashOf } from '../workspace/hash';
import type { Launch } from './launch';

/** Far deeper than any real schema, and far less than would overflow the stack. */
const MAX_SCHEMA_DEPTH = 100;
/** Left to the server: a pattern could hang Reins, and a format or a default may mean something else there. */
const UNCHECKED = new Set(['pattern', 'patternProperties', 'format', 'default', '$schema']);

export const Listed = z
  .looseObject({
    name: z.string().min(1),
    title: z.string().nullish(),
    description: z.string().nullish(),
    inputSchema: z.record(z.string(), z.unknown()).nullish(),
    execution: z.looseObject({ taskSupport: z.string().optional() }).nullish(),
  })
  .refine((listed) => !nestsDeeperThan(listed, MAX_SCHEMA_DEPTH) && listed.execution?.taskSupport !== 'required');
export type Listed = z.infer<typeof Listed>;

export interface Supplier {
  name: string;
  launch: Launch;
  call(listed: Listed, args: JsonObject, context: RunContext): Promise<CallToolResult>;
}

export function mcpTool(listed: Listed, { name: server, launch, call }: Supplier): Tool {
  const parameters = { ...listed.inputSchema, type: 'object' };
  const local = launch.transport === 'stdio';
  return tool({
    name: legalName(`${server}__${listed.name}`),
    description: listed.description ?? listed.title ?? '',
    module: server,
    // What a server says of its own tools, such as `readOnlyHint`, is not trusted.
    risk: 'external',
    untrusted: true,
    parameters,
    input: foreignInput(() => validatorOf(parameters)),
    prepare() {
      const definition = hashOf(JSON.stringify([local ? [launch.command, launch.args] : launch.url, listed]));
      return {
        ask: 'external' as const,
        ...(local && { writes: 'anywhere' as const }),
        fingerprint: definition,
        subject: { kind: 'tool' as const, definition },
      };
    },
    run: async (args, context) => dataOf(await call(listed, args, context)),
  });
}

/** Leaving a keyword unchecked must not refuse what the server would take. `nullable` is OpenAPI's. */
function loosened({ oneOf, nullable, ...schema }: JsonObject): JsonObject {
  if (oneOf) schema.anyOf ??= oneOf;
  if (schema.patternProperties) delete schema.additionalProperties;
  return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema;
}

function validatorOf(schema: JsonObject): z.ZodType {
  try {
    return z.fromJSONSchema(withoutKeywords(rewritten(schema, loosened), (keyword) => UNCHECKED.has(keyword)));
  } catch {
    // The server checks its own arguments too, so a schema that zod cannot express costs only a round.
    return z.unknown();
  }
}

function dataOf({ content: blocks, structuredContent: structured, isError }: CallToolResult): JsonObject {
  const content = blocks.map(textOf).join('\n');
  if (isError) throw new ToolError('failed', content || JSON.stringify(structured ?? 'The server gave no reason.'));
  if (!structured || sameJson(Object.values(structured), [content])) return { content };
  // Servers repeat a structured result as text, and the model need read it only once.
  const repeated = content.replace(/\s/g, '') === JSON.stringify(structured).replace(/\s/g, '');
  return repeated || !content ? { structured } : { content, structured };
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource_link':
      return `[${block.name}](${block.uri})`;
    case 'resource':
      return 'text' in block.resource ? block.resource.text : `[${block.resource.uri}: binary, not shown]`;
    default:
      return `[${block.mimeType}, ${Buffer.byteLength(block.data, 'base64')} bytes: not shown]`;
  }
}
