// The folder's files, and all that is kept over a reload: unsaved texts, the game, and what is open.

import { h, notify } from "./dom.js";
import { request } from "./server.js";

const GROUPS = [
  ["my/", "Your files"],
  ["rulebook/records/", "Records of the built-in games"],
  ["rulebook/", "Games"],
  ["tiles/", "Their tiles"],
  ["examples/house-rules/", "House rules"],
  ["examples/broken/", "House rules with a mistake"],
  ["examples/records/", "Records of the examples"],
  ["examples/", "Other examples"],
];
const ORDER = [0, 2, 4, 3, 7, 5, 1, 6];

export const files = { folder: "", all: [] };
export const events = new EventTarget();
export const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export async function refresh() {
  const { folder, files: all } = await request("GET", "files");
  const hasChanged = JSON.stringify(all) !== JSON.stringify(files.all);
  Object.assign(files, { folder, all });
  if (hasChanged) announce("files");
}

export const isMine = (id) => id.startsWith("my/");
export const nameOf = (id) => (isMine(id) ? id.slice(3) : id.split("/").pop());
export const fileOf = (id) => files.all.find((file) => file.id === id);

export function grouped(kinds) {
  const shown = files.all.filter((file) => !kinds || kinds.includes(file.kind));
  shown.sort((one, other) => (isMine(one.id) || isMine(other.id) ? one.id.localeCompare(other.id) : one.title.localeCompare(other.title)));
  const groupOf = (file) => GROUPS.findIndex(([start]) => file.id.startsWith(start));
  return ORDER.map((index) => [GROUPS[index][1], shown.filter((file) => groupOf(file) === index)]);
}

export function fileSelect(kinds, value, attributes = {}, none = null) {
  const label = (file) => (isMine(file.id) || file.kind === "record" ? `${file.title} (${nameOf(file.id)})` : file.title);
  const groups = grouped(kinds).filter(([, members]) => members.length).map(([title, members]) =>
    h("optgroup", { label: title }, members.map((file) => h("option", { value: file.id }, label(file)))));
  const element = h("select", attributes, none && h("option", { value: "" }, none), groups);
  if ([...element.options].some((option) => option.value === value)) element.value = value;
  return element;
}

// Each thing has a key of its own, so that two tabs do not write over each other's.
const keyOf = (name) => `tilewright ${files.folder} ${name}`;
const unstored = new Map();

export function kept(name, otherwise = null) {
  try {
    return (unstored.has(name) ? unstored.get(name) : JSON.parse(localStorage.getItem(keyOf(name)))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    unstored.delete(name);
  } catch {
    if (!unstored.size) notify("The browser has no room to keep this over a reload, so save soon.");
    unstored.set(name, value);
  }
}

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

/** An unsaved text, with the version of the file that it was typed over. */
export const draftOf = (id) => kept(`draft ${id}`);

export function setDraft(id, draft) {
  keep(`draft ${id}`, draft);
  const others = kept("drafted", []).filter((other) => other !== id);
  keep("drafted", draft ? [...others, id].sort() : others);
}

export const drafted = () => kept("drafted", []).filter(draftOf);
export const drafts = () => Object.fromEntries(drafted().map((id) => [id, draftOf(id).text]));

export async function save(id, version = draftOf(id)?.version) {
  const draft = draftOf(id);
  if (!draft) return;
  const saved = await request("PUT", "file", { id, text: draft.text, version });
  const typedSince = draftOf(id)?.text ?? draft.text;
  setDraft(id, typedSince === draft.text ? null : { text: typedSince, version: saved.version });
  announce("saved", { id, text: draft.text, version: saved.version });
  await refresh();
}

/** A link that opens the editor at a line. */
export function placeLink({ file, line, column }, label) {
  if (!file) return label ?? "";
  const onclick = (event) => {
    event.preventDefault();
    announce("open", { file, line, column });
  };
  return h("a", { href: "#edit", onclick, title: `Open ${nameOf(file)} at line ${line}` }, label ?? `${nameOf(file)}:${line}`);
}
