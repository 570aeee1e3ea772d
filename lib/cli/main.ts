import type { Installation } from '../http/server/start';
import { serve } from './serve';

export async function main(args: string[], installation: Installation): Promise<void> {
  await serve(installation, { dev: args.includes('--dev'), open: !args.includes('--no-open') });
}
