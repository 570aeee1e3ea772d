/** The file or the query is at fault. The server puts the file's name before a reader's message. */
export class Fault extends Error {
  /** @override */
  name = 'Fault';
}
