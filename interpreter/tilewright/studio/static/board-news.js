// What has just happened, drawn on the board. It stays until a person moves again.

import { SIZE } from "./camera.js";
import { h, s } from "./dom.js";
import { signed } from "./rich-text.js";
import { picture } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const BUBBLE_HEIGHT = 30;

const moved = ({ x, y }) => `translate(${x * SIZE} ${y * SIZE})`;

/** Below the pieces: the features that scored, and the new tiles in their players' colours. */
export function newsUnder({ news, seats, finished }, regions) {
  const scored = new Map(news.points.map(({ at }) => [regions.featureOf(at?.segment), at?.segment]));
  scored.delete(undefined);
  if (finished) scored.clear(); // nearly all have
  const frame = { x: 2, y: 2, width: SIZE - 4, height: SIZE - 4 };
  return [
    [...scored.values()].map((segment) => regions.shade(segment, "scored")),
    news.laid.map((tile) =>
      s(
        "g",
        { class: "laid", transform: moved(tile) },
        s("rect", { ...frame, class: "halo" }),
        s("rect", { ...frame, stroke: seats[tile.player].colour }),
      ),
    ),
    news.arrived.map((each) => s("circle", { class: "arrived", transform: moved(each), r: 1.45 * each.radius * SIZE })),
  ];
}

/** Over them: the pieces that have left, and the points. */
export function newsOver({ news, seats }) {
  const gone = news.left.map((piece) => {
    const size = (piece.radius * SIZE) / 40; // its picture has a radius of 40
    const drawing = s("use", { href: `#${piece.art}`, transform: `scale(${size}) translate(-50 -50)` });
    return s("g", { transform: moved(piece) }, s("g", { class: "gone" }, drawing));
  });
  return [gone, bubbles(news.points, seats)];
}

/** One for each player and place. Those of one place stand on top of each other. */
function bubbles(points, seats) {
  const places = new Map();
  for (const { player, at, points: number } of points.filter((each) => each.at)) {
    const key = moved(at);
    if (!places.has(key)) places.set(key, new Map());
    places.get(key).set(player, (places.get(key).get(player) ?? 0) + number);
  }
  const bubble = ([player, number], index) => {
    const text = signed(number);
    const width = 14 + 12 * text.length;
    const { colour, ink } = seats[player];
    const y = -BUBBLE_HEIGHT * (index + 1) - 14;
    return [
      s("rect", { x: -width / 2, y, width, height: BUBBLE_HEIGHT - 2, rx: 14, fill: colour }),
      s("text", { y: y + 21, fill: ink }, text),
    ];
  };
  return [...places].map(([transform, paid]) =>
    s("g", { transform }, s("g", { class: "bubble" }, [...paid].map(bubble))),
  );
}

export const discardPile = ({ news }) =>
  news.discards.length > 0 && [
    h("small", {}, _("Discarded")),
    news.discards.slice(-3).map(({ art, label }) => picture(art, label)),
  ];
