import { execFileSync } from 'node:child_process';

/** Resident memory, as the system counts it. */
export function residentMiB(pid: number): number {
  if (process.platform === 'win32')
    return Number(output('powershell', '-NoProfile', '-Command', `(Get-Process -Id ${pid}).WorkingSet64`)) / 2 ** 20;
  return Number(output('ps', '-o', 'rss=', '-p', String(pid))) / 2 ** 10;
}

const output = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: 'utf8' });
