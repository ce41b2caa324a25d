/**
 * The worker of a player's page. It loads Python, and gives lanplay/web/peer/main.py the means
 * to store, to connect and to answer. The first message that it gets says what the URL asks for.
 */

import { pack, unpack } from "./archive.js";
import { openDatabase } from "./database.js";
import { loadSodium } from "./sodium.js";

/** @typedef {import("./archive.js").Files} Files */
/** @typedef {import("./database.js").Database} Database */

const STATIC = new URL("..", import.meta.url);
const BYTECODE = "/bytecode";
const KEEP_BYTECODE_MS = 2000;
/** What each part of the start adds to the progress. */
const SHARES = { archive: 0.25, python: 0.25, imports: 0.5 };

/** @type {string[]} */
const early = [];
/** @type {(message: string) => void} */
let deliver = (message) => void early.push(message);
let loaded = 0;
onmessage = (event) => deliver(event.data);

/** @param {object} message */
function post(message) {
  postMessage(JSON.stringify(message));
}

/** @param {number} share */
function advance(share) {
  const before = loaded;
  loaded = Math.min(loaded + share, 1);
  if (Math.round(before * 20) < Math.round(loaded * 20)) post({ changes: { loading: loaded } });
}

/**
 * If this work fails, the page is told why in one word, and ends the worker.
 * @template T
 * @param {string} why
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function orBreak(why, work) {
  return work.catch((error) => {
    console.error(error);
    post({ broken: why });
    return new Promise(() => {});
  });
}

/**
 * @param {string} path
 * @param {number} size
 */
async function download(path, size) {
  const reader = (await fetch(new URL(path, STATIC))).body?.getReader();
  const bytes = new Uint8Array(size);
  let at = 0;
  for (let part; (part = (await reader?.read())?.value); at += part.length) {
    bytes.set(part, at);
    advance((SHARES.archive * part.length) / size);
  }
  if (at !== size) throw new Error(`${path} is not whole`);
  return bytes;
}

/**
 * Python takes bytecode only if its source has the same time as before, so all get one time.
 * @param {any} fs
 * @param {Files} files
 */
function install(fs, files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) fs.mkdirTree(folder);
  for (const [path, bytes] of files) {
    fs.writeFile(path, bytes, { canOwn: true });
    fs.utime(path, 1000, 1000);
  }
}

/**
 * @param {any} fs
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(fs, folder) {
  /** @type {string[]} */
  const names = fs.readdir(folder).filter((/** @type {string} */ name) => name[0] !== ".");
  const paths = names.map((name) => `${folder}/${name}`);
  return paths.flatMap((path) => (path.endsWith(".pyc") ? [path] : filesIn(fs, path)));
}

/**
 * Compiling is most of a first start, so whatever Python has compiled is kept for the next.
 * @param {any} fs
 * @param {Database} database
 * @param {string} key
 * @param {number} kept How many files are kept already.
 */
function keepBytecode(fs, database, key, kept) {
  const keep = async () => {
    const paths = filesIn(fs, BYTECODE);
    if (paths.length === kept) return;
    kept = paths.length;
    const archive = await pack(paths.map((path) => [path, fs.readFile(path)]));
    /** @type {[string, Uint8Array | undefined][]} */
    const changes = [
      ["bytecode/", undefined],
      [key, archive],
    ];
    await database.write(changes, false).catch(console.warn);
  };
  keep();
  setInterval(keep, KEEP_BYTECODE_MS);
}

/**
 * @param {string} server
 * @param {(message: string | Uint8Array | undefined) => void} hear Gets undefined at the end.
 */
function openSocket(server, hear) {
  const socket = new WebSocket(`ws://${server}/switch`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => hear(typeof data === "string" ? data : new Uint8Array(data));
  socket.onclose = () => hear(undefined);
  return {
    /** @param {string | Uint8Array<ArrayBuffer>} message */
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(message),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

async function start() {
  const manifest = fetch(new URL("manifest.json", STATIC)).then((answer) => answer.json());
  const opening = orBreak("storage", (async () => openDatabase(() => post({ broken: "tab" })))());
  const { build, runtime, archiveBytes, library, modules } = await orBreak("download", manifest);
  const sources = orBreak("download", download("python.archive", archiveBytes));
  const sodium = orBreak("download", loadSodium(`${runtime}libsodium-sumo.mjs`));
  const { loadPyodide } = await orBreak("download", import(`${runtime}pyodide.mjs`));
  const database = await opening;
  const key = `bytecode/${build}`;
  const bytecode = (await orBreak("storage", database.read(key))).flatMap(unpack);
  const python = await loadPyodide({
    indexURL: runtime,
    env: { PYTHONPATH: library },
    stdLibURL: new URL("empty.zip", STATIC).href,
    /** @param {any} fs */
    async fsInit(fs) {
      fs.mkdirTree(BYTECODE);
      install(fs, [...unpack(await sources), ...bytecode]);
    },
  });
  advance(SHARES.python);
  const shell = {
    build,
    database,
    openSocket,
    server: location.host,
    sodium: await sodium,
    /** @param {string} message */
    post: (message) => postMessage(message),
    imported: () => advance(SHARES.imports / modules),
  };
  deliver = await python.pyimport("lanplay.web.peer.main").start(shell, early.shift());
  early.forEach((message) => deliver(message));
  keepBytecode(python.FS, database, key, bytecode.length);
}

orBreak("fault", start());
