// Turns what a user's file declares into a tool that can fail, hang or return nonsense without harm to the run.
import { z } from 'zod';
import { unlessAborted } from '../../core/abort';
import { messageOf, ToolError } from '../../core/errors';
import { Risk } from '../../core/result';
import { foreignInput } from '../foreign-input';
import { LEGAL_NAME } from '../names';
import { type RunContext, type Tool, tool } from '../tool';

type UserContext = Pick<RunContext, 'workspace' | 'signal' | 'progress'>;
type Run = (args: unknown, context: UserContext) => unknown;

const Declaration = z.object({
  name: z
    .string()
    .regex(LEGAL_NAME, 'use up to 64 letters, digits, _ and -')
    .refine((name) => !name.includes('__'), 'a double underscore is kept for MCP tools'),
  description: z.string().trim().min(1),
  risk: Risk,
  input: z.instanceof(z.ZodObject, { error: 'expected z.object({…})' }).default(z.object({})),
  run: z.custom<Run>((run) => typeof run === 'function', 'expected a function'),
});

/** Throws if `declared` is not a tool. `source` is a hash of its file: a remembered approval lasts only until that changes. */
export function userTool(declared: unknown, module: string, source: string): Tool {
  const parsed = Declaration.safeParse(declared);
  if (!parsed.success) throw new Error(`This is not a tool:\n${z.prettifyError(parsed.error)}`);
  const { name, description, risk, input, run } = parsed.data;
  return tool({
    name,
    description,
    module,
    risk,
    input: foreignInput(() => input),
    parameters: { additionalProperties: false, ...z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }) },
    prepare: () => ({
      ...((risk === 'destructive' || risk === 'external') && { ask: risk }),
      ...(risk !== 'read' && { writes: 'anywhere' as const }),
      fingerprint: source,
      subject: { kind: 'tool' as const, definition: source },
    }),
    async run(args, { workspace, signal, progress }) {
      try {
        const context = { workspace, signal, progress: (text: unknown) => progress(String(text)) };
        return asJson(await unlessAborted(run(input.parse(args), context), signal));
      } catch (error) {
        signal.throwIfAborted();
        throw new ToolError('failed', messageOf(error) || `${name} threw an error with no message.`);
      }
    },
  });
}

/** What the log will give back, without the silent `{}` that JSON makes of a Map or a Set. */
function asJson(value: unknown): unknown {
  const text = JSON.stringify(value ?? null, (_key, item: unknown) => {
    if (typeof item === 'bigint') return String(item);
    return item instanceof Map ? Object.fromEntries(item) : item instanceof Set ? [...item] : item;
  });
  return JSON.parse(text ?? 'null');
}
