// The latest results of the Test view. They are too large for localStorage, where they would crowd out unsaved text.

import { files } from "./files.js";

const STORE = "results";
const MOST_KEPT = 20;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;

async function store(mode) {
  if (!database) {
    const opening = indexedDB.open("tilewright", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = outcome(opening);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

const upTo = (time) => IDBKeyRange.bound([files.folder, 0], [files.folder, time]);

/** This folder's, the newest first. */
export const keptResults = async () => (await outcome((await store("readonly")).getAll(upTo(Infinity)))).reverse();

export async function keepResult(result) {
  const results = await store("readwrite");
  results.put(result, [files.folder, result.time]);
  const surplus = (await outcome(results.getAllKeys(upTo(Infinity)))).at(-MOST_KEPT - 1);
  if (surplus) results.delete(upTo(surplus[1]));
  await new Promise((resolve, reject) => Object.assign(results.transaction, { oncomplete: resolve, onabort: reject }));
}
