// A thread that runs the engine, which the site has in ../engine/. It gets one request at a time.

/** @import * as Kibitz from "../../bindings/wasm/types.js" */

/** @type {Promise<Kibitz.Engine>} */
const engine = import(new URL("../engine/web.js", import.meta.url).href).then(({ load }) => load());

onmessage = async ({ data: { action, fields } }) => {
  try {
    postMessage({ reply: await (await engine).ask(action, fields) });
  } catch (error) {
    const { message, code = "failed" } = /** @type {Kibitz.KibitzError} */ (error);
    postMessage({ message, code });
  }
};
