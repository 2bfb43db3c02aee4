// Changes that a form, the builder or the painter makes. The server works out the new texts, and they become drafts.

import { notify, sentence } from "./dom.js";
import { draftOf, draftTexts, setDraft } from "./drafts.js";
import { announce, asEdited, readFile } from "./files.js";
import { ask } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const TRIES = 3;
/** Where the fault itself would be about a line that the user never wrote. */
const REFUSALS = { switch: _("Other rules are tied to this one, so it cannot be switched by itself.") };

/** By the file that was open: for each change, the `id`, `before` and `after` of every file that it touched. */
const history = new Map();
let queue = Promise.resolve();
let waiting = 0;

function inTurn(work) {
  waiting++;
  const result = queue.then(work).finally(() => waiting--);
  queue = result.catch(() => {});
  return result;
}

/** Resolves once every change that was asked for is in the drafts. */
export const settled = () => queue;
export const isChanging = () => waiting > 0;

/** Does nothing, and says so, if one of the texts is no longer as `before` has it. */
async function write(files) {
  const disks = await Promise.all(files.map(({ id }) => readFile(id)));
  if (files.some(({ id, before }, index) => (draftOf(id) ?? disks[index]).text !== before)) return false;
  files.forEach(({ id, after }, index) => {
    const { version } = draftOf(id) ?? disks[index];
    setDraft(id, after === null || after === disks[index].text ? null : { text: after, version });
  });
  return true;
}

/** The `files` that it would touch, each with the `lines` that it would write. Throws if it cannot be made. */
export async function preview(file, change) {
  const answer = await ask("change", { file, change, drafts: draftTexts() });
  if (answer.failed) throw new Error(REFUSALS[change.type] ?? answer.problems[0].message);
  const edited = (each) => ({ ...each, before: each.before && asEdited(each.before), after: asEdited(each.after) });
  return { ...answer, files: answer.files.map(edited) };
}

/** Throws if it cannot be made. */
export async function apply(file, change) {
  await inTurn(async () => {
    for (let tried = 0; tried < TRIES; tried++) {
      const { files, now_only_for: game } = await preview(file, change);
      if (!(await write(files))) continue;
      if (files.some(({ before, after }) => before !== after)) history.set(file, [...(history.get(file) ?? []), files]);
      if (game) notify(_("This house rule suited more than one game. It is now for {game} alone.", { game }));
      return;
    }
    throw new Error(_("The text kept changing meanwhile. Try again."));
  }).finally(() => announce("drafts"));
}

/** Says whether it was made, and tells the user if not. */
export async function applyOrTell(file, change) {
  try {
    await apply(file, change);
    return true;
  } catch (error) {
    notify(_("Not changed. {reason}", { reason: sentence(error.message) }));
    return false;
  }
}

export const canUndo = (file) => history.get(file)?.length > 0;
export const forgetChanges = (file) => history.delete(file);

export async function undo(file) {
  await inTurn(async () => {
    const files = history.get(file)?.pop() ?? [];
    if (await write(files.map(({ id, before, after }) => ({ id, before: after, after: before })))) return;
    forgetChanges(file);
    notify(_("The text has been edited since. Undo in the text itself, with Ctrl+Z."));
  });
  announce("drafts");
}
