/** Why a file has no text to give. The message follows the file's name. */
export class Unreadable extends Error {
  /** @returns {Unreadable} */
  static encrypted() {
    return new Unreadable('is encrypted and needs a password. Ask the user for a copy saved without one.');
  }
}
