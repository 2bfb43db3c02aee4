// Which files the first screen and the stack offer, and what they say of each.

import { draftTexts } from "./drafts.js";
import { isMine } from "./files.js";
import { askOrThrow } from "./server.js";

/** Other rulebooks build on these, and they are nothing to play. */
const WORKINGS = /^rulebook\/(.*-expandable|jcloisterzone)\.yaml$/;
/** The first that fits. */
const SHELVES = [
  ["rulebook/", "games"],
  ["examples/broken/", "mistakes"],
  ["examples/flawed/", "mistakes"],
  ["examples/", "house rules"],
];

/** Null for a file that is on none. A built-in tile set is seen in its game, so that nothing is listed twice. */
export function shelfOf({ id, kind, is_copy: isCopy }) {
  if (isMine(id)) return isCopy || kind === "record" ? null : "mine";
  return kind === "rulebook" && !WORKINGS.test(id) ? SHELVES.find(([start]) => id.startsWith(start))[1] : null;
}

/** By id: its `sentence`, the `games` that it is for, and whether it `has_tiles`. */
export const cardsOf = async (files) => (await askOrThrow("cards", { files, drafts: draftTexts() })).cards;
