// The packages that the visitor has installed on this page. They are too large for localStorage.

const STORE = "packages";
const VERSION = 1;

/** @typedef {{ name: string, bytes: Uint8Array }} Installed */

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
 * @returns {Promise<Result>}
 */
function transact(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`aee ${location.pathname.replace(/index\.html$/, "")}`, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @returns {Promise<Installed[]>} None where storage is denied. */
export function installedPackages() {
  return transact("readonly", (store) => store.getAll()).catch(() => []);
}

/**
 * @param {Installed} installed
 * @returns {Promise<boolean>} Whether it will last.
 */
export function keepPackage(installed) {
  return transact("readwrite", (store) => store.put(installed)).then(
    () => true,
    () => false,
  );
}

/** @param {string} name */
export async function forgetPackage(name) {
  await transact("readwrite", (store) => store.delete(name));
}
