import { parentPort, workerData } from 'node:worker_threads';
import { stageDelimited } from './delimited.mjs';

parentPort?.postMessage(await stageDelimited(workerData));
