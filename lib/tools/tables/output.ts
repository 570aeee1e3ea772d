// What the tools that make a file from a query share.
import { type OpenQuery, pathsOf } from '../../tables/query';
import type { Made, Provenance } from '../../tables/results';
import { prepareRead, prepareWrite } from '../../workspace/access';
import { resolvePath } from '../../workspace/paths';
import { writeAtomic } from '../../workspace/write';
import type { Prepared, ToolContext } from '../tool';

export async function prepareOutput(args: OpenQuery & { output: string }, context: ToolContext): Promise<Prepared> {
  const write = await prepareWrite(context, [args.output]);
  const read = prepareRead(context, pathsOf(args));
  // Copying from a secret is the graver matter, and no rule about the output may answer for it.
  return read.ask ? { ...write, ...read, subject: undefined } : write;
}

export async function saveOutput(
  { workspace, signal }: ToolContext,
  output: string,
  { bytes, rows, provenance }: { bytes: Buffer; rows: number; provenance: Provenance },
): Promise<Made> {
  signal.throwIfAborted();
  const { absolute, relative } = resolvePath(workspace, output);
  await writeAtomic(absolute, bytes);
  return { output: relative, rows, ...provenance };
}
