/**
 * This browser's lasting data, in IndexedDB: bytes under text keys.
 *
 * Two tabs that played one seat would sign two stories, and be named a cheat. So the tab that was
 * opened last owns the data, and every write checks that in its own transaction.
 */

const VERSION = 1;
const STORE = "data";
const OWNER = "owner";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
  });
}

/** @param {string} prefix */
function under(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/**
 * Take the data over from any other tab.
 * @param {() => void} onOusted Called when a later tab has done the same.
 */
export async function openDatabase(onOusted) {
  const opening = indexedDB.open("lanplay", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await answer(opening);
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const claim = database.transaction(STORE, "readwrite");
  claim.objectStore(STORE).put(token, OWNER);
  await completion(claim);

  const reading = () => database.transaction(STORE).objectStore(STORE);
  if (typeof BroadcastChannel === "function") {
    const tabs = new BroadcastChannel("lanplay");
    tabs.onmessage = async () => (await answer(reading().get(OWNER))) === token || onOusted();
    tabs.postMessage("opened");
  }

  return {
    /** @param {string} prefix */
    keys: (prefix) => answer(reading().getAllKeys(under(prefix))),

    /**
     * @param {string} prefix
     * @param {number} [most] With 0, all of them.
     * @returns {Promise<Uint8Array[]>} In the order of their keys.
     */
    read: (prefix, most = 0) => answer(reading().getAll(under(prefix), most || undefined)),

    /**
     * Make all of the changes or none. A key without bytes deletes all that begins with it.
     * @param {[string, Uint8Array | undefined][]} changes
     * @param {boolean} durable Whether they must survive a power cut.
     */
    async write(changes, durable) {
      const durability = durable ? "strict" : "relaxed";
      const transaction = database.transaction(STORE, "readwrite", { durability });
      const store = transaction.objectStore(STORE);
      const owner = store.get(OWNER);
      owner.onsuccess = () => {
        if (owner.result !== token) {
          transaction.abort();
          onOusted();
          return;
        }
        for (const [key, bytes] of changes) {
          if (bytes) store.put(bytes, key);
          else store.delete(under(key));
        }
      };
      await completion(transaction);
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openDatabase>>} Database */
