// Unsaved texts. A draft is a `text`, and the `version` of the file that it was typed over.
//
// Once a tab has typed in a file, saved it or discarded it, that tab has its own draft of the file, or none, and no
// other tab can change that. Until then it shows the newest draft of any tab, open or closed.
//
// So that a draft outlives its tab, a copy is stored for all tabs, as `draft FILE TOKEN`. A page writes only under
// tokens that it made. It removes another's copy only when the user has seen that very text and has typed over it,
// saved it or discarded it. Version 0.1.0 stored `draft FILE`, with no token, and that is read as any other copy is.

import { announce, on, readFile, refresh } from "./files.js";
import { request } from "./server.js";
import { allTabs, onChangeElsewhere, thisTab } from "./storage.js";

const COPY_NAME = /^draft (my\/.*?)(?: [0-9a-f-]{36})?$/;
const OWN = "own draft ";

/** This tab's drafts by file, with null for a file that it has saved or discarded. */
const own = new Map();
const namesMadeHere = new Set();
/** Newest first. They are read again only when the editor is told, so the two never disagree. */
let copies = [];

function readCopies() {
  const found = allTabs
    .names()
    .map((name) => ({ time: 0, ...allTabs.get(name), name, id: name.match(COPY_NAME)?.[1] }));
  copies = found.filter((copy) => copy.id && typeof copy.text === "string").sort((a, b) => b.time - a.time);
}

export async function loadDrafts() {
  for (const name of thisTab.names().filter((each) => each.startsWith(OWN))) {
    own.set(name.slice(OWN.length), thisTab.get(name)?.draft ?? null);
  }
  readCopies();
  onChangeElsewhere("draft ", () => {
    readCopies();
    announce("drafts");
  });
  addEventListener("pagehide", restoreCopies);
  on("disk", dropThoseOnDisk);
  await dropThoseOnDisk();
}

export const draftOf = (id) => (own.has(id) ? own.get(id) : (copies.find((copy) => copy.id === id) ?? null));

/** Every file that has a draft in some tab. */
export const filesWithDrafts = () =>
  [...new Set([...own.keys(), ...copies.map((copy) => copy.id)])].filter((id) => draftOf(id) || otherDrafts(id).length);

/** This tab's unsaved texts by file, as the server takes them. */
export function draftTexts() {
  const ids = filesWithDrafts().filter(draftOf);
  return Object.fromEntries(ids.map((id) => [id, draftOf(id).text]));
}

/** The drafts of a file that this tab does not show. */
export function otherDrafts(id) {
  const shown = draftOf(id);
  return copies.filter((copy) => copy.id === id && copy.text !== shown?.text && !isOutgrown(copy, shown));
}

/** When the browser has no room for a draft, its earlier copy stays behind. */
const isOutgrown = (copy, shown) => copy.name === shown?.name && namesMadeHere.has(copy.name);

function makeOwn(id, draft) {
  own.set(id, draft);
  thisTab.set(OWN + id, { draft });
}

function newName(id) {
  const name = `draft ${id} ${crypto.randomUUID()}`;
  namesMadeHere.add(name);
  return name;
}

function storeCopy(id, draft) {
  allTabs.set(draft.name, { text: draft.text, version: draft.version, time: draft.time });
  makeOwn(id, draft);
}

/** Removes the copies of a file that have just this text. */
export function forget(id, text) {
  for (const { name } of copies.filter((copy) => copy.id === id)) {
    if (allTabs.get(name)?.text === text) allTabs.set(name, null);
  }
  copies = copies.filter((copy) => copy.id !== id || copy.text !== text);
}

/** Replaces the draft that this tab shows. Null leaves none. */
export function setDraft(id, draft) {
  const earlier = draftOf(id);
  const isOurs = namesMadeHere.has(earlier?.name);
  if (earlier && !isOurs) forget(id, earlier.text);
  if (draft) {
    const name = isOurs ? earlier.name : newName(id);
    storeCopy(id, { text: draft.text, version: draft.version, time: Date.now(), name });
  } else {
    if (isOurs) allTabs.set(earlier.name, null);
    makeOwn(id, null);
  }
  readCopies();
}

/** Shows one of the other drafts. The one that was shown becomes another, and is not lost. */
export function switchTo(copy) {
  restoreCopies();
  makeOwn(copy.id, copy);
  readCopies();
  announce("drafts");
}

/** Another tab may have removed the copy of a text that this one still shows. */
function restoreCopies() {
  for (const [id, draft] of own) {
    if (draft && allTabs.get(draft.name)?.text !== draft.text) storeCopy(id, { ...draft, name: newName(id) });
  }
}

/** A text that is on disk is no draft, whoever saved it. */
async function dropThoseOnDisk() {
  for (const id of filesWithDrafts()) {
    const disk = await readFile(id).catch(() => null);
    if (!disk?.version) continue;
    const isShown = draftOf(id)?.text === disk.text;
    if (isShown) setDraft(id, null);
    forget(id, disk.text);
    if (isShown) announce("saved", { id, ...disk });
  }
  announce("drafts");
}

/** Writes this tab's draft over `version`. A different version on disk throws, with status 409. */
export async function saveDraft(id, version = draftOf(id)?.version) {
  const draft = draftOf(id);
  if (!draft) return;
  setDraft(id, draft);
  const saved = await request("PUT", "file", { id, text: draft.text, version });
  const latest = draftOf(id);
  setDraft(id, latest && latest.text !== draft.text ? { text: latest.text, version: saved.version } : null);
  announce("saved", { id, text: draft.text, version: saved.version });
  await refresh();
}
