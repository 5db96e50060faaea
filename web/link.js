// The line to `kibitz serve`: a WebSocket that opens again whenever it is lost.
// The static site replaces this module with one that runs the engine in the browser.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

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
  let socket = connect();

  function connect() {
    const fresh = new WebSocket(address);
    fresh.onopen = onOpen;
    fresh.onmessage = (event) => {
      delay = FIRST_RETRY_MS;
      onMessage(JSON.parse(event.data));
    };
    fresh.onclose = () => {
      onClose();
      setTimeout(() => (socket = connect()), delay);
      delay = Math.min(2 * delay, LONGEST_RETRY_MS);
    };
    return fresh;
  }

  return { send: (message) => socket.send(JSON.stringify(message)) };
}
