// The line to `kibitz serve`: a WebSocket that opens again whenever it is lost.
// The static site replaces this module with one that runs the engine in the browser.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const CONNECT_MS = 10000;
// A network that has gone may close nothing. So a silent line is pinged, sooner if a reply is due.
// If that brings nothing the player is told, and then the line is given up.
const QUIET_MS = 5000;
const REPLY_MS = 700;
const DOUBT_MS = 1500;
const LOST_MS = 4000;
const PING = { id: "ping", do: "ping" };

/** Whether other people can join a room. */
export const shared = true;

/**
 * What the front page says of playing offline.
 * @returns {HTMLElement | undefined}
 */
export function offlineNote() {
  return undefined;
}

/**
 * `send` may be called only between `onOpen` and `onClose`.
 * @param {{onOpen: () => void, onMessage: (message: any) => void, onClose: () => void,
 *   onDoubt: (silent: boolean) => void}} handlers
 * @returns {{send: (message: object) => void}}
 */
export function openLink({ onOpen, onMessage, onClose, onDoubt }) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let delay = FIRST_RETRY_MS;
  let timer = 0;
  let expecting = false;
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
    if (!expecting) after(REPLY_MS, ping);
    expecting = true;
  }

  function ping() {
    send(PING);
    after(DOUBT_MS, () => {
      onDoubt(true);
      after(LOST_MS, lose);
    });
  }

  function hear() {
    expecting = false;
    after(QUIET_MS, ping);
    onDoubt(false);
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
      hear();
      onOpen();
    };
    fresh.onmessage = (event) => {
      const message = JSON.parse(event.data);
      delay = FIRST_RETRY_MS;
      hear();
      if (message.id !== PING.id) onMessage(message);
    };
    fresh.onclose = lose;
    after(CONNECT_MS, lose);
    return fresh;
  }

  return { send };
}
