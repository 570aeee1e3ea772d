// Loaded into a server with --import. It says what the server still holds once garbage is collected.
import { createServer } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const server = createServer((_, response) => {
  // Buffers are freed only by the collection after the one that finds them unused.
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  response.end(String((heapUsed + external) / 2 ** 20));
}).unref();
server.listen(0, '127.0.0.1', () => console.error(`held memory: ${JSON.stringify(server.address())}`));
