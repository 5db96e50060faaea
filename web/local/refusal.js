/** A message that is turned down, with one of the codes in docs/developers/server-messages.md. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
