// The line to `kibitz serve`: a WebSocket that opens again whenever it is lost.
// The static site replaces this module with one that runs the engine in the browser.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// A network that has gone may close nothing, so a line is pinged after so long a silence, and given
// up after another.
const SILENCE_MS = 10000;
const PING = { id: "ping", do: "ping" };

/** Whether other people can join a room. */
export const shared = true;

/**
 * `send` may be called only between `onOpen` and `onClose`.
 * @param {{onOpen: () => void, onMessage: (message: any) => void, onClose: () => void}} handlers
 * @returns {{send: (message: object) => void}}
 */
export function openLink({ onOpen, onMessage, onClose }) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let delay = FIRST_RETRY_MS;
  let timer = 0;
  let socket = connect();

  /**
   * Replaces whatever was to happen next.
   * @param {number} ms
   * @param {() => void} action
   */
  function after(ms, action) {
    clearTimeout(timer);
    timer = window.setTimeout(action, ms);
  }

  /** @param {object} message */
  function send(message) {
    socket.send(JSON.stringify(message));
  }

  function ping() {
    send(PING);
    after(SILENCE_MS, lose);
  }

  function lose() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    onClose();
    after(delay, () => (socket = connect()));
    delay = Math.min(2 * delay, LONGEST_RETRY_MS);
  }

  function connect() {
    const fresh = new WebSocket(address);
    fresh.onopen = () => {
      after(SILENCE_MS, ping);
      onOpen();
    };
    fresh.onmessage = (event) => {
      const message = JSON.parse(event.data);
      delay = FIRST_RETRY_MS;
      after(SILENCE_MS, ping);
      if (message.id !== PING.id) onMessage(message);
    };
    fresh.onclose = lose;
    after(2 * SILENCE_MS, lose);
    return fresh;
  }

  return { send };
}
