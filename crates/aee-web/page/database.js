// What is too large for localStorage. Each kind of thing has a database of its own for this page.

const VERSION = 1;

/** @typedef {{ name: string, bytes: Uint8Array, origin?: string }} Item */

export class Shelf {
  /**
   * @param {string} prefix The start of the database's name.
   * @param {string} store
   */
  constructor(prefix, store) {
    this.database = `${prefix} ${location.pathname.replace(/index\.html$/, "")}`;
    this.store = store;
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
   * @returns {Promise<Result>}
   */
  transact(mode, ask) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.database, VERSION);
      opening.onupgradeneeded = () => opening.result.createObjectStore(this.store, { keyPath: "name" });
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const transaction = opening.result.transaction(this.store, mode);
        const request = ask(transaction.objectStore(this.store));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
        opening.result.close();
      };
    });
  }

  /** @returns {Promise<Item[]>} None where storage is denied. */
  all() {
    return this.transact("readonly", (store) => store.getAll()).catch(() => []);
  }

  /**
   * @param {Item} item
   * @returns {Promise<boolean>} Whether it will last.
   */
  keep(item) {
    return this.transact("readwrite", (store) => store.put(item)).then(
      () => true,
      () => false,
    );
  }

  /** @param {string} name */
  async forget(name) {
    await this.transact("readwrite", (store) => store.delete(name));
  }
}

/** Those that the visitor has installed. */
export const packages = new Shelf("aee", "packages");
