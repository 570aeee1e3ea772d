// A prompt and its tools in node-llama-cpp's form.
import type { LanguageModelV4FunctionTool, LanguageModelV4Prompt } from '@ai-sdk/provider';
import { isObject, type JsonObject } from '../../core/json';
import { branchesOf, propertiesOf, requiredOf } from '../../tools/schema';

interface FunctionCall {
  type: 'functionCall';
  name: string;
  params: unknown;
  result: unknown;
  startsNewChunk: true;
}

export type HistoryItem =
  { type: 'system' | 'user'; text: string } | { type: 'model'; response: (string | FunctionCall)[] };
export type Functions = Record<string, { description?: string; params: JsonObject }>;

const callOf = (name: string, params: unknown, result: unknown): FunctionCall => ({
  type: 'functionCall',
  name,
  params,
  result,
  startsNewChunk: true,
});

/** There, a call holds its result, and all between two user messages is one response. The last is left open. */
export function historyOf(prompt: LanguageModelV4Prompt): HistoryItem[] {
  const history: HistoryItem[] = [];
  const calls = new Map<string, FunctionCall>();
  function response(): (string | FunctionCall)[] {
    const last = history.at(-1);
    if (last?.type === 'model') return last.response;
    history.push({ type: 'model', response: [] });
    return response();
  }
  for (const message of prompt) {
    if (message.role === 'system') history.push({ type: 'system', text: message.content });
    else if (message.role === 'user')
      history.push({
        type: 'user',
        text: message.content
          .map((part) => (part.type === 'text' ? part.text : '[An image that you cannot see]'))
          .join('\n'),
      });
    else
      for (const part of message.content) {
        if (part.type === 'text') response().push(part.text);
        if (part.type === 'tool-call') {
          const call = callOf(part.toolName, part.input, '');
          calls.set(part.toolCallId, call);
          response().push(call);
        }
        const answered = part.type === 'tool-result' && 'value' in part.output && calls.get(part.toolCallId);
        if (answered && 'value' in part.output) answered.result = part.output.value;
      }
  }
  response();
  return history;
}

export function functionsOf(tools: LanguageModelV4FunctionTool[]): Functions {
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      { description, params: grammarSchema(inputSchema, inputSchema, 0) },
    ]),
  );
}

const MAX_DEPTH = 6;
const ANY = {
  oneOf: [
    { type: ['string', 'number', 'boolean', 'null'] },
    { type: 'array' },
    { type: 'object', additionalProperties: true },
  ],
};

/** The library's grammar takes a subset of JSON Schema, in which every property is required. */
function grammarSchema(schema: unknown, root: unknown, depth: number): JsonObject {
  const branches = depth > MAX_DEPTH ? [] : branchesOf(schema, root).map((branch) => branchSchema(branch, root, depth));
  const [only = ANY] = branches;
  const description = isObject(schema) ? schema.description : undefined;
  return { ...(branches.length > 1 ? { oneOf: branches } : only), ...(description !== undefined && { description }) };
}

function branchSchema(branch: JsonObject, root: unknown, depth: number): JsonObject {
  if ('const' in branch) return { const: branch.const };
  if (branch.enum) return { enum: branch.enum };
  if (branch.type === 'array') return { type: 'array', items: grammarSchema(branch.items, root, depth + 1) };
  if (branch.type !== 'object') return branch.type ? { type: branch.type } : ANY;
  if (!branch.properties) return { type: 'object', additionalProperties: true };
  const fields = Object.entries(propertiesOf(branch)).map(([name, field]) => {
    const required = requiredOf(branch).includes(name);
    const value = grammarSchema(field, root, depth + 1);
    // The registry drops an optional parameter that is null.
    return { name, required, value: required ? value : { oneOf: [{ type: 'null' }, value] } };
  });
  const objectOf = (some: typeof fields): JsonObject => ({
    type: 'object',
    properties: Object.fromEntries(some.map(({ name, value }) => [name, value])),
  });
  const needed = fields.filter(({ required }) => required);
  // A small model that is made to write every parameter invents a value for each.
  return needed.length < fields.length ? { oneOf: [objectOf(needed), objectOf(fields)] } : objectOf(fields);
}
