// The players, with their scores and what they hold, and the rows on the table.

import { h } from "./dom.js";
import { playerName, signed, thing } from "./rich-text.js";
import { picture } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const holds = ({ things, face_down: faceDown }) => things.length + faceDown > 0;

const pile = ({ name, things, face_down: faceDown }) =>
  h(
    "p",
    { class: "pile" },
    h("span", { class: "pile-name" }, name),
    things.map(thing),
    faceDown > 0 && h("span", {}, _("{count} face down", { count: faceDown })),
  );

function seatCard(seat, index, scene, { roles, isVeiled }) {
  const status = scene.winners.includes(index) ? "★" : scene.player === index ? "▶" : "";
  const role = roles[index] !== seat.name && roles[index];
  const gain = scene.news.points.reduce((sum, each) => sum + (each.player === index ? each.points : 0), 0);
  const showsFinal = !isVeiled && seat.final !== null && seat.final !== seat.score;
  return h(
    "section",
    { class: `seat ${status ? "current" : ""}`, "aria-label": seat.name, style: `--seat: ${seat.colour}` },
    h(
      "h3",
      {},
      picture(seat.art),
      playerName(seat.name),
      status &&
        h("span", { class: "status", role: "img", "aria-label": status === "★" ? _("wins") : _("to play") }, status),
      role && h("small", { class: "role" }, role),
      h(
        "span",
        { class: "points" },
        gain !== 0 && h("span", { class: "gain" }, signed(gain)),
        h("b", { class: "score" }, seat.score),
      ),
    ),
    h(
      "div",
      { class: "holdings" },
      seat.things.map(thing),
      !isVeiled && seat.hands.filter(holds).map(pile),
      showsFinal && h("small", { class: "final" }, _("{score} if it ended now", { score: seat.final })),
    ),
  );
}

const teamCard = (team, scene) =>
  h(
    "p",
    { class: "team" },
    team.seats.map((seat) => picture(scene.seats[seat].art)),
    playerName(team.name),
    h("b", {}, team.score),
  );

/**
 * `roles` says for each seat what bot plays it. While the screen is passed on, all that may be secret `isVeiled`.
 * @param {{ roles: string[], isVeiled: boolean }} options
 */
export const seatCards = (scene, options) => [
  !options.isVeiled && scene.rows.filter(holds).map(pile),
  scene.teams.length > 0 &&
    h(
      "section",
      { class: "teams", "aria-label": _("Teams") },
      scene.teams.map((team) => teamCard(team, scene)),
    ),
  scene.seats.map((seat, index) => seatCard(seat, index, scene, options)),
];

/** Of a finished game. */
export function pointsTable({ seats, sources, teams }) {
  const row = (name, cells, kind = "") =>
    h(
      "tr",
      { class: kind },
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell || (kind ? 0 : "–"))),
    );
  const part = (heading, isFinal) => {
    const own = sources.filter(({ final }) => final === isFinal);
    const title = h("tr", { class: "part" }, h("th", { colspan: seats.length + 1, scope: "rowgroup" }, heading));
    return (
      own.length > 0 &&
      h(
        "tbody",
        {},
        title,
        own.map(({ name, points }) => row(name, points)),
      )
    );
  };
  const totals = seats.map(({ score }) => score);
  const teamTotals = seats.map((_, seat) => teams.find((team) => team.seats.includes(seat))?.score);
  const heads = seats.map(({ art, name }) => h("th", { scope: "col" }, picture(art), playerName(name)));
  return h(
    "table",
    { class: "sources", "aria-label": _("Points by source") },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    part(_("During the game"), false),
    part(_("At the end"), true),
    h("tfoot", {}, row(_("In all"), totals, "total"), teams.length > 0 && row(_("Their team"), teamTotals, "total")),
  );
}
