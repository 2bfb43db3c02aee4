// Sentences from the server, whose parts may be pictures, players, or places on the board.

import { h } from "./dom.js";
import { picture } from "./server.js";

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const playerName = (name) => h("bdi", { class: "name" }, name);

/** A picture of `count` like things. */
export const thing = ({ art, label, count, sort }) =>
  h("span", { class: `thing ${sort}` }, picture(art, label), count > 1 && `×${count}`);

export const plainText = (parts) => parts.map(({ text, label }) => text || label || "").join("");

/** `board` shows a place while it is pointed at. */
export function richText(parts, board) {
  return parts.map((part) => {
    if (part.art && part.text) return h("span", { class: `thing ${part.sort} named` }, picture(part.art), part.text);
    if (part.art) return thing(part);
    if ("player" in part) return playerName(part.text);
    if (!part.at || !board) return part.text;
    const onpointerenter = () => board.pointAt(part.at);
    return h("span", { class: "place", onpointerenter, onpointerleave: () => board.hintAt() }, part.text);
  });
}
