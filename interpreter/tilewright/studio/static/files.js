// The folder's files, and the events by which the parts of the page tell each other of a change.

import { h } from "./dom.js";
import { NOT_FOUND, request } from "./server.js";
import { useFolder } from "./storage.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const WATCH_MS = 1500;
/** In the order shown. A file belongs to the group with the longest start that fits its id. */
const GROUPS = [
  { start: "my/", title: _("Your files") },
  { start: "rulebook/", title: _("Games") },
  { start: "examples/house-rules/", title: _("House rules") },
  { start: "tiles/", title: _("Their tiles") },
  { start: "examples/", title: _("Other examples") },
  { start: "examples/broken/", title: _("House rules with a mistake") },
  { start: "rulebook/records/", title: _("Records of the built-in games") },
  { start: "examples/records/", title: _("Records of the examples") },
];
const LONGEST_FIRST = [...GROUPS].sort((a, b) => b.start.length - a.start.length);

export const NO_FILE = { text: null, version: null };
export const files = { folder: "", all: [] };

/**
 * `files`: the list has changed. `disk`: some file of the user's has. `drafts`: a form or another tab has changed an
 * unsaved text. `saved`: a draft is on disk. `home`, `open`, `play`, `replay` and `test` go to a view. `reopen`: the
 * file that the editor let go of is still there.
 */
const events = new EventTarget();
export const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
export const on = (type, listener) =>
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));

export async function refresh() {
  const { folder, files: all } = await request("GET", "files");
  // A studio on another folder has taken over the port, and this page's texts are not its files.
  if (files.folder && folder !== files.folder) return location.reload();
  const hasChanged = JSON.stringify(all) !== JSON.stringify(files.all);
  Object.assign(files, { folder, all });
  useFolder(folder);
  if (hasChanged) announce("files");
}

/** Lists the files, and from then on announces `disk` when one changes, or when a stopped studio is back. */
export async function watch() {
  const readStamp = async () => (await request("GET", "stamp")).stamp;
  let stamp = await readStamp();
  await refresh();
  async function look() {
    const latest = await readStamp().catch(() => null);
    const hasChanged = latest && latest !== stamp;
    stamp = latest;
    if (!hasChanged) return;
    try {
      await refresh();
      announce("disk");
    } catch {
      stamp = null; // the studio has just stopped, so look again when it is back
    }
  }
  addEventListener("focus", look);
  setInterval(() => !document.hidden && look(), WATCH_MS);
}

export const asEdited = (text) => text.replace(/\r\n?/g, "\n").replace(/^\ufeff+/, "");

/** Its text as the editor holds it, and its version. */
export async function readFile(id) {
  try {
    const { text, version } = await request("GET", `file?id=${encodeURIComponent(id)}`);
    return { text: asEdited(text), version };
  } catch (error) {
    if (error.status === NOT_FOUND) return NO_FILE;
    throw error;
  }
}

export const isMine = (id) => id.startsWith("my/");
export const nameOf = (id) => (isMine(id) ? id.slice("my/".length) : id.split("/").pop());
export const fileOf = (id) => files.all.find((file) => file.id === id);

/** As a list or a result names it. */
export function labelOf(id) {
  const file = fileOf(id);
  if (!file?.kind || file.kind === "translation") return nameOf(id);
  return isMine(id) || file.kind === "record" ? `${file.title} (${nameOf(id)})` : file.title;
}

export function grouped(kinds) {
  const sortKey = (file) => (isMine(file.id) ? file.id : file.title);
  const shown = files.all.filter((file) => !kinds || (kinds.includes(file.kind) && !file.is_copy));
  shown.sort((a, b) => sortKey(a).localeCompare(sortKey(b)));
  const groupOf = (file) => LONGEST_FIRST.find(({ start }) => file.id.startsWith(start));
  return GROUPS.map((group) => ({ title: group.title, members: shown.filter((file) => groupOf(file) === group) }));
}

/** The file `value` is always the one selected, even if it is gone or of another kind, so that no other stands in. */
export function fileSelect(kinds, value, attributes = {}, none = null) {
  const option = (id) => h("option", { value: id }, labelOf(id));
  const groups = grouped(kinds).filter(({ members }) => members.length);
  const isListed = groups.some(({ members }) => members.some(({ id }) => id === value));
  const element = h(
    "select",
    attributes,
    none && h("option", { value: "" }, none),
    value && !isListed && option(value),
    groups.map(({ title, members }) =>
      h(
        "optgroup",
        { label: title },
        members.map(({ id }) => option(id)),
      ),
    ),
  );
  if (value) element.value = value;
  return element;
}

/** A link that opens the editor at a line. */
export function placeLink({ file, line, column = 1 }, label) {
  if (!file) return label ?? "";
  const onclick = (event) => {
    event.preventDefault();
    announce("open", { file, line, column });
  };
  return h(
    "a",
    { href: "#edit", onclick, title: _("Open {file} at line {line}", { file: nameOf(file), line: String(line) }) },
    label ?? `${nameOf(file)}:${line}`,
  );
}
