// Fetching a file, with word of how far it has got.

/**
 * @param {URL | string} address
 * @param {(loaded: number, total: number | null) => void} onProgress in bytes; `total` is null
 *   where the host does not say it
 * @param {RequestInit} [options]
 */
export async function download(address, onProgress, options) {
  const { ok, status, url, headers, body } = await fetch(address, options);
  if (!ok || !body) throw new Error(`status ${status} from ${url}`);
  // Of a compressed file, the host gives the length as it is sent.
  const length = headers.has("Content-Encoding") ? null : headers.get("Content-Length");
  const total = length ? Number(length) : null;
  const reader = body.getReader();
  const pieces = [];
  let loaded = 0;
  for (let piece; (piece = (await reader.read()).value); pieces.push(piece))
    onProgress((loaded += piece.length), total);
  // A Blob would join them too, but a browser may put that on its disk, which may be full.
  const bytes = new Uint8Array(loaded);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
