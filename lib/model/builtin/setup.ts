// From one click to a model that answers: install the engine, get the file, and prove that it loads.
import { closeSync, globSync, openSync, readSync, rmSync, statSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { messageOf, RequestError } from '../../core/errors';
import { singleton } from '../../core/singleton';
import { homeFolder, homePath } from '../../store/home';
import { needsExamples } from '../examples';
import { changeSettings, modelSettings } from '../settings';
import { type Choice, choicesFor, machineMemory } from './choices';
import { unload, withModel } from './engine';
import { explainEngine, installedModels } from './installed';
import { runJob, startWorker } from './jobs';
import { installLibrary } from './library';
import { builtin } from './provider';
import type { BuiltinRequest, BuiltinStatus } from './shapes';

/** A larger file would leave the system swapping, if it loaded at all. */
const MAX_MEMORY_SHARE = 0.8;

type Source = Choice | { name: string; path: string };

const setup = singleton(
  'builtin-setup',
  () =>
    ({}) as Pick<BuiltinStatus, 'progress' | 'problem' | 'ready'> & { stopper?: AbortController; over?: Promise<void> },
);

export function builtinStatus(): BuiltinStatus {
  const { progress, problem, ready } = setup();
  return {
    choices: choicesFor(machineMemory()).map(({ name, bytes }) => ({ name, bytes })),
    installed: Object.entries(installedModels.read()).map(([name, { downloaded }]) => ({ name, downloaded })),
    unfinished: unfinishedDownloads(),
    progress,
    problem,
    ready,
  };
}

/** Each choice has a folder of its own, so that nothing else is ever taken for what a download left. */
function unfinishedDownloads(): string[] {
  if (setup().progress) return [];
  return choicesFor(Number.POSITIVE_INFINITY)
    .map(({ name }) => name)
    .filter((name) => !installedModels.read()[name] && globSync('*', { cwd: homePath('models', name) }).length > 0);
}

/** Answers at once. The default model changes only when the new one has loaded. */
export function startSetup(request: BuiltinRequest): void {
  const state = setup();
  if (state.progress) throw new RequestError('conflict', 'A model is already being set up. Wait for it, or cancel it.');
  const source = 'path' in request ? ownFile(request.path) : offered(request.choice);
  const { signal } = (state.stopper = new AbortController());
  Object.assign(state, { progress: { stage: 'installing' }, problem: undefined, ready: undefined });
  state.over = install(source, signal)
    .catch((error) => {
      if (!signal.aborted) state.problem = messageOf(error);
    })
    .finally(() => (state.progress = undefined));
}

/** What has been downloaded is kept, and the next try goes on from there. */
export async function cancelSetup(): Promise<void> {
  setup().stopper?.abort();
  await setup().over;
}

/** Deletes the file only if Reins downloaded it. */
export function removeModel(name: string): void {
  if (unfinishedDownloads().includes(name)) {
    setup().problem = undefined;
    rmSync(homePath('models', name), { recursive: true });
    return;
  }
  const { [name]: removed, ...others } = installedModels.read();
  if (!removed?.path) throw new RequestError('not_found', `There is no built-in model "${name}".`);
  unload(removed.path);
  installedModels.write(others);
  if (removed.downloaded) rmSync(removed.path, { force: true });
  if (modelSettings().chosen === `${builtin.id}/${name}`) changeSettings({ chosen: undefined });
  setup().ready = undefined;
}

async function install(source: Source, signal: AbortSignal): Promise<void> {
  await installLibrary(signal);
  const path = 'path' in source ? source.path : await download(source, signal);
  setup().progress = { stage: 'loading' };
  const { window, ...loaded } = await withModel(path, signal, async (_, facts) => facts).catch((error) => {
    throw new Error(explainEngine(error));
  });
  const installed = { path, window, downloaded: 'uri' in source, examples: needsExamples(loaded) };
  installedModels.write({ ...installedModels.read(), [source.name]: installed });
  changeSettings({ chosen: (setup().ready = `${builtin.id}/${source.name}`) });
}

async function download({ name, uri, bytes }: Choice, signal: AbortSignal): Promise<string> {
  setup().progress = { stage: 'downloading', bytes: 0, total: bytes };
  const folder = homeFolder('models', name);
  const worker = startWorker();
  try {
    return await runJob<string>(worker, { kind: 'download', uri, folder }, signal, (notice) => {
      if (notice.kind === 'progress')
        setup().progress = { stage: 'downloading', bytes: notice.bytes, total: notice.total };
    });
  } catch (error) {
    const remedy = /ENOSPC|EDQUOT/.test(messageOf(error))
      ? 'The disk has too little room for it. Free some space, then try again.'
      : 'Try again: it goes on from where it stopped. If Hugging Face cannot be reached from here, set HF_ENDPOINT to a mirror, or use a GGUF file that you have.';
    throw new Error(`The download failed. ${remedy} (${messageOf(error).replace(/^\w*Error: /, '')})`);
  } finally {
    worker.kill('SIGKILL');
  }
}

function offered(name: string): Choice {
  const choice = choicesFor(machineMemory()).find((one) => one.name === name);
  if (!choice)
    throw new RequestError('bad_request', `choice: "${name}" is not among the models that fit this computer.`);
  return choice;
}

function ownFile(given: string): Source {
  // A file manager copies a path with its quotes.
  const path = given.trim().replace(/^(["'])(.*)\1$/, '$2');
  const refuse = (why: string): RequestError => new RequestError('bad_request', `path: ${path} ${why}`);
  const stats = isAbsolute(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile()) throw refuse('is not a file. Give the whole path of a .gguf file.');
  const magic = Buffer.alloc(4);
  const file = openSync(path, 'r');
  readSync(file, magic);
  closeSync(file);
  if (magic.toString() !== 'GGUF') throw refuse('is not a GGUF file. Convert the model, or download its GGUF version.');
  if (stats.size > MAX_MEMORY_SHARE * machineMemory())
    throw refuse('is too large for this computer’s memory. Choose a smaller model.');
  return { name: basename(path).replace(/\.gguf$/i, ''), path };
}
