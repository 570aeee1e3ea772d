import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Resident memory, as the system counts it. */
export function residentMiB(pid: number): number {
  if (process.platform === 'win32') return Number(powershell(`(Get-Process -Id ${pid}).WorkingSet64`)) / 2 ** 20;
  return Number(output('ps', '-o', 'rss=', '-p', String(pid))) / 2 ** 10;
}

/** Sockets and pipes count too. */
export function openFiles(pid: number): number {
  if (process.platform === 'win32') return Number(powershell(`(Get-Process -Id ${pid}).HandleCount`));
  if (process.platform === 'linux') return readdirSync(`/proc/${pid}/fd`).length;
  return output('lsof', '-p', String(pid), '-Ff').match(/^f\d/gm)?.length ?? 0;
}

export function childProcesses(pid: number): number {
  if (process.platform === 'win32')
    return Number(powershell(`@(Get-CimInstance Win32_Process -Filter ParentProcessId=${pid}).Count`));
  const parents = output('ps', '-A', '-o', 'ppid=').split('\n');
  return parents.filter((parent) => Number(parent) === pid).length;
}

export function folderBytes(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
    statSync(join(folder, name)),
  );
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

const output = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: 'utf8' });
const powershell = (command: string): string => output('powershell', '-NoProfile', '-Command', command);
