// What the Tools page is sent. The page imports only types from here.
import { z } from 'zod';
import { Risk } from '../core/result';

const ServerSummary = z.object({
  status: z.enum(['starting', 'ready', 'failed', 'off']),
  error: z.string().optional(),
  title: z.string().optional().describe('What the server calls itself'),
  target: z.string().optional().describe('Its program or host'),
  disabled: z.boolean().describe('mcp.json itself switches it off'),
});
export type ServerSummary = z.infer<typeof ServerSummary>;

const ToolSummary = z.object({
  name: z.string(),
  description: z.string(),
  risk: Risk,
  tokens: z.number().describe('An estimate of what its schema adds to a request'),
  on: z.boolean(),
});
export type ToolSummary = z.infer<typeof ToolSummary>;

const ModuleSummary = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  source: z.enum(['built-in', 'user', 'mcp']),
  always: z.boolean().describe('It is listed in every session'),
  on: z.boolean(),
  tools: z.array(ToolSummary),
  server: ServerSummary.optional(),
});
export type ModuleSummary = z.infer<typeof ModuleSummary>;

const Problem = z.object({ path: z.string(), error: z.string() });
export type Problem = z.infer<typeof Problem>;

export const Overview = z.object({
  modules: z.array(ModuleSummary),
  skills: z.array(z.object({ name: z.string(), description: z.string() })),
  paths: z.object({
    workspace: z.string().optional().describe('The latest session’s, whose skills are listed too'),
    mcp: z.string(),
    tools: z.string(),
    skills: z.string(),
  }),
  problems: z.object({ mcp: z.array(Problem), tools: z.array(Problem), skills: z.array(Problem) }),
});
export type Overview = z.infer<typeof Overview>;
