/**
 * Many files as one: four bytes of length, a JSON list of `[path, size]`, and the files' bytes.
 * lanplay/web/server/bundle.py writes the same.
 */

/** @typedef {[string, Uint8Array][]} Files */

/**
 * @param {Uint8Array} archive
 * @returns {Files} They share the archive's memory.
 */
export function unpack(archive) {
  let at = 4 + new DataView(archive.buffer, archive.byteOffset).getUint32(0);
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(4, at)));
  return index.map(([path, size]) => [path, archive.subarray(at, (at += size))]);
}

/** @param {Files} files */
export async function pack(files) {
  const sizes = files.map(([path, bytes]) => [path, bytes.length]);
  const index = new TextEncoder().encode(JSON.stringify(sizes));
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, index.length);
  const parts = /** @type {BlobPart[]} */ ([length, index, ...files.map(([, bytes]) => bytes)]);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
