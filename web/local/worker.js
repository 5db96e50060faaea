// A thread that runs the engine. It gets one request at a time, and asks the page for its files.

import { load } from "../../bindings/wasm/web.js";

/** @import { KibitzError } from "../../bindings/wasm/types.js" */

/**
 * @param {string} needs
 * @returns {Promise<Uint8Array>}
 */
function read(needs) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ needs }, { transfer: [port2] });
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

const engine = load({ read });

onmessage = async ({ data: { action, fields } }) => {
  try {
    postMessage({ reply: await (await engine).ask(action, fields) });
  } catch (error) {
    const { message, code = "failed" } = /** @type {KibitzError} */ (error);
    postMessage({ message, code });
  }
};
