// The process that downloads or runs a model. It does one job at a time, and ends when its parent does.
import { pathToFileURL } from 'node:url';

/** @import { Generation, Job, Report } from './jobs' */

/** A thinking model on a CPU could otherwise think for minutes in every round. */
const THOUGHT_TOKENS = 400;
/** The least holds the prompt and a short task. The most is what a laptop can bear, in memory and in time to read it. */
const WINDOW = { min: 4096, max: 16_384 };

const library = import(pathToFileURL(process.argv[2] ?? '').href);
/** @type {any} The library is not among Reins's own packages, so it has no types here. */
let chat;
let stopper = new AbortController();

/** @param {Report} report */
const send = (report) => process.send?.(report);

process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.on('message', async (/** @type {Job | 'stop'} */ job) => {
  if (job === 'stop') return stopper.abort();
  stopper = new AbortController();
  try {
    const done = await (job.kind === 'download' ? download(job) : job.kind === 'load' ? load(job) : generate(job));
    send({ kind: 'done', done });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (stopper.signal.reason ?? error);
    send({ kind: 'failed', message: `${name}: ${message}` });
  }
});

/** @param {Extract<Job, {kind: 'download'}>} job */
async function download({ uri, folder }) {
  const downloader = await (await library).createModelDownloader({
    modelUri: uri,
    dirPath: folder,
    showCliProgress: false,
    deleteTempFileOnCancel: false,
    onProgress: (/** @type {{downloadedSize: number, totalSize: number}} */ { downloadedSize, totalSize }) =>
      send({ kind: 'progress', bytes: downloadedSize, total: totalSize }),
  });
  return downloader.download({ signal: stopper.signal });
}

/** @param {Extract<Job, {kind: 'load'}>} job */
async function load({ path }) {
  const { getLlama, LlamaChat } = await library;
  const llama = await getLlama({ build: 'never', skipDownload: true });
  const model = await llama.loadModel({ modelPath: path, loadSignal: stopper.signal });
  const contextSize = { min: Math.min(WINDOW.min, model.trainContextSize), max: WINDOW.max };
  const context = await model.createContext({ contextSize, threads: llama.cpuMathCores });
  // The one sequence keeps what it has evaluated, so a round pays only for what is new in its prompt.
  chat = new LlamaChat({ contextSequence: context.getSequence() });
  return {
    window: context.contextSize,
    parameters: model.fileInsights.totalParameters,
    knowsTools: /tool/.test(model.fileInfo.metadata.tokenizer?.chat_template ?? ''),
  };
}

/**
 * @param {Extract<Job, {kind: 'generate'}>} job
 * @returns {Promise<Generation>}
 */
async function generate({ history, functions, maxTokens, temperature }) {
  const { tokenMeter, context } = chat.sequence;
  const before = tokenMeter.getState();
  /** @type {string | undefined} */
  let begunCall;
  const { functionCalls = [], metadata } = await chat.generateResponse(history, {
    ...(functions && { functions, maxParallelFunctionCalls: 1 }),
    maxTokens,
    temperature,
    signal: stopper.signal,
    budgets: { thoughtTokens: THOUGHT_TOKENS },
    contextShift: {
      // The library would otherwise drop the oldest messages in silence, the task among them. It ignores a throw.
      strategy() {
        stopper.abort(new RangeError(`The maximum context length is ${context.contextSize} tokens.`));
        throw stopper.signal.reason;
      },
    },
    onFunctionCallParamsChunk: (/** @type {{functionName: string}} */ { functionName }) => (begunCall = functionName),
    onResponseChunk: (/** @type {{text: string, segmentType?: string}} */ { text, segmentType }) =>
      send({ kind: 'delta', text, thought: segmentType === 'thought' }),
  });
  stopper.signal.throwIfAborted();
  const { usedInputTokens, usedOutputTokens: output } = tokenMeter.diff(before);
  const input = Math.max(chat.sequence.nextTokenIndex - output, 1);
  const calls = functionCalls.map((/** @type {{functionName: string, params: unknown}} */ call) => ({
    name: call.functionName,
    input: JSON.stringify(call.params ?? {}),
  }));
  return {
    // The library drops a call that the output limit cut off.
    calls: begunCall && calls.length === 0 ? [{ name: begunCall, input: '' }] : calls,
    truncated: metadata.stopReason === 'maxTokens',
    usage: { input, output, cached: Math.max(input - usedInputTokens, 0) },
  };
}
