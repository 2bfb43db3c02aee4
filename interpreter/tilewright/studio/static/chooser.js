// Putting a move together, one argument after another. How an argument is offered follows from its type alone.

import { button, fill, h, s } from "./dom.js";
import { control, isPlace, markShape, spokenLabels, tileOn } from "./marks.js";
import { plainText, playerName, richText } from "./rich-text.js";
import { picture } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const MOST_BUTTONS = 40;
const MOST_LISTED = 12;

function options(offer, chosen) {
  const moves = offer.moves.filter((move) => chosen.every((value, index) => move[index] === value));
  return [...new Set(moves.map((move) => move[chosen.length]))];
}

/** With the arguments filled in that leave no choice. One click is always left, and a tile is seen before it is laid. */
function settled(offer, chosen, needsClick) {
  const last = offer.arguments.length - 1;
  while (chosen.length <= last && options(offer, chosen).length === 1) {
    if ((needsClick && chosen.length === last) || offer.arguments[chosen.length].type === "rotation") break;
    chosen = [...chosen, ...options(offer, chosen)];
  }
  return chosen;
}

/** What the move would come to, once the arguments are chosen on which that depends. */
function previewOf({ previews }, chosen) {
  if (!previews?.reads.every((index) => index < chosen.length)) return null;
  return previews.texts[previews.reads.map((index) => chosen[index]).join(" ")];
}

const wordsOf = (offer) => [offer.asks, offer.says].find((parts) => parts.length);

/** An offer that may be declined says in its own prompt why it comes, if it has one. */
function needsOccasion({ occasion, offers, required }) {
  const isRepeated = plainText(offers[0].says).startsWith(plainText(occasion).slice(0, -1));
  return !isRepeated && (required || !offers.every((offer) => offer.asks.length));
}

export class Chooser {
  /** `play` takes the text of a move. */
  constructor(board, tray, play) {
    this.board = board;
    this.tray = tray;
    this.play = play;
    this.preview = h("span", { class: "preview" });
  }

  start(scene) {
    this.scene = scene;
    this.turn = 0;
    const [offer] = scene.offers.length === 1 ? scene.offers : [];
    this.steps = offer ? [{ offer, chosen: settled(offer, [], true) }] : [];
    this.forcedSteps = this.steps.length;
    this.show();
  }

  stop() {
    this.scene = null;
    this.board.pin();
    this.board.offer([]);
  }

  advance(offer, earlier, needsClick = false) {
    const chosen = settled(offer, earlier, needsClick);
    if (chosen.length === offer.arguments.length) return this.play([offer.action, ...chosen].join(" "));
    this.steps.push({ offer, chosen });
    this.turn = 0;
    this.show();
  }

  back() {
    if (this.scene && this.steps.length > this.forcedSteps) {
      this.steps.pop();
      this.show();
    }
  }

  rotate() {
    const step = this.scene && this.steps.at(-1);
    if (step?.offer.arguments[step.chosen.length]?.type !== "rotation") return;
    this.turn += 1;
    this.show();
  }

  rich(parts) {
    return parts && richText(parts, this.board);
  }

  show() {
    const { scene, tray } = this;
    const step = this.steps.at(-1);
    const seat = scene.seats[scene.player];
    this.board.pin();
    const { prompt, buttons, marks = [] } = step ? this.argumentChoices(step) : this.actionChoices();
    fill(this.preview, step && this.rich(previewOf(step.offer, step.chosen)));
    const wasRotating = document.activeElement?.classList?.contains("rotate");
    const canGoBack = this.steps.length > this.forcedSteps;
    this.board.offer(marks);
    fill(
      tray,
      h(
        "p",
        { class: `prompt ${canGoBack ? "later" : ""}` },
        picture(seat.art),
        h(
          "span",
          {},
          playerName(seat.name),
          " ",
          h("span", { class: "duty" }, scene.required ? _("Required") : _("Optional")),
          " ",
          prompt,
          " ",
          this.preview,
          needsOccasion(scene) && h("small", { class: "occasion" }, this.rich(scene.occasion)),
        ),
      ),
      h("div", { class: "choices" }, buttons),
      h(
        "div",
        { class: "ways-out" },
        canGoBack && button(_("Back"), () => this.back(), { "aria-keyshortcuts": "Escape" }),
        !scene.required && button(_("Pass"), () => this.play("pass"), { "aria-keyshortcuts": "P" }),
      ),
      scene.offers.filter((offer) => offer.more > 0).map((offer) => this.typedMove(offer)),
    );
    if (document.activeElement === document.body || tray.contains(document.activeElement)) {
      const own = wasRotating && this.board.marks.querySelector(".rotate");
      const first = this.board.marks.firstChild;
      (own || first || tray.querySelector("button"))?.focus({ preventScroll: true });
    }
  }

  /** For an action with more moves than the server sends. */
  typedMove({ action, name, moves, more }) {
    const counts = { action: name, all: moves.length + more, offered: moves.length };
    const text = h("input", { value: [action, ...moves.at(-1)].join(" "), "aria-label": _("Another move") });
    return h(
      "div",
      { class: "row typed" },
      _("{action} has {all} moves, and only the first {offered} are offered here. To make another, type it:", counts),
      text,
      button(_("Make this move"), () => text.value.trim() && this.play(text.value.trim())),
    );
  }

  /** Where one of several actions must be taken, the question that one of them asks is that of them all. */
  actionChoices() {
    const { offers, required } = this.scene;
    const asking = required && offers.find((offer) => offer.asks.length);
    const actionButton = (offer) => {
      const words = offer === asking ? offer.says : wordsOf(offer);
      const preview = previewOf(offer, settled(offer, [], true));
      return button(
        [
          h("b", {}, offer.name),
          preview && h("span", { class: "preview" }, this.rich(preview)),
          words && h("small", {}, this.rich(words)),
        ],
        () => this.advance(offer, [], true),
        { class: "action", "data-action": offer.action, title: words && plainText(words) },
      );
    };
    const prompt = [asking && [this.rich(asking.asks), " "], h("b", {}, _("Choose an action."))];
    return { prompt, buttons: offers.map(actionButton), marks: [] };
  }

  /** @returns {{ prompt: any, buttons: any, marks?: object[] }} */
  argumentChoices({ offer, chosen }) {
    const argument = offer.arguments[chosen.length];
    const title = h(
      "span",
      { class: "doing", "data-doing": offer.action },
      this.rich(wordsOf(offer)) ?? `${offer.name}.`,
    );
    const described = (text, index) => {
      const { type } = offer.arguments[index];
      return { ...this.scene.values[type][text], text, type };
    };
    const earlier = chosen.map(described);
    const places = earlier.filter(({ type }) => isPlace(type));
    this.board.pin(places.map((place) => this.board.regions.highlight(place)));
    if (!argument) {
      const take = () => this.advance(offer, chosen);
      return { prompt: title, buttons: button(offer.name, take, { class: "main", "data-action": offer.action }) };
    }
    const isPreviewed = previewOf(offer, chosen);
    const offered = options(offer, chosen).map((text) => ({
      ...described(text, chosen.length),
      choose: () => this.advance(offer, [...chosen, text]),
      outcome: !isPreviewed && offer.previews && previewOf(offer, settled(offer, [...chosen, text], false)),
    }));
    const hint = argument.hint && h("small", {}, ` (${argument.hint})`);
    const prompt = [title, " ", h("b", {}, argument.instruction), hint];
    const tile = earlier.findLast((value) => value.turned);
    if (argument.type === "rotation" && tile) {
      const spot = places.findLast(({ type }) => type === "square");
      return { prompt, ...this.rotations(offered, tile, spot) };
    }
    const held = earlier
      .filter((value) => value.art)
      .map((value) => h("span", { class: "held" }, picture(value.art, value.label)));
    if (isPlace(argument.type)) {
      const { buttons, marks } = this.places(offered, tile && ((square) => this.ghost(tile, square, offer, chosen)));
      return { prompt, buttons: [held, buttons], marks };
    }
    if (offered.length > MOST_BUTTONS) return { prompt, buttons: [held, this.longList(offered, argument)] };
    const face = ({ art, label, type }) => (type === "tile" ? picture(art, label) : [art && picture(art), label]);
    return { prompt, buttons: [held, offered.map((option) => this.optionButton(option, face(option)))] };
  }

  optionButton({ text, choose, outcome }, face, attributes = {}) {
    const content = [face, outcome && h("span", { class: "preview" }, this.rich(outcome))];
    return button(content, choose, { class: "option", "data-value": text, ...attributes });
  }

  /** `ghost` draws the tile that would be laid on a square. */
  places(offered, ghost) {
    const labels = spokenLabels(offered);
    const marks = offered.map((place, index) => ({
      ...place,
      kind: place.type,
      label: place.outcome ? `${labels[index]}. ${plainText(place.outcome)}` : labels[index],
      shape: markShape(place, offered),
      preview: () => {
        if (place.outcome) fill(this.preview, this.rich(place.outcome));
        if (place.type === "square") return ghost?.(place);
        return place.type !== "point" && this.board.regions.highlight(place);
      },
    }));
    // A feature's mark is small on a large board, so a few are listed too.
    const listed = "segment" in offered[0] && offered.length <= MOST_LISTED ? offered : [];
    const buttons = listed.map((place, index) => {
      const show = () => this.board.pointAt([place]);
      const hide = () => this.board.hintAt();
      return this.optionButton(place, [this.board.thumbnail(place), place.label], {
        "aria-label": marks[index].label,
        onpointerenter: show,
        onfocus: show,
        onpointerleave: hide,
        onblur: hide,
      });
    });
    return { buttons, marks };
  }

  ghost(tile, square, offer, chosen) {
    const isTurnedNext = offer.arguments[chosen.length + 1]?.type === "rotation";
    const rotation = isTurnedNext ? options(offer, [...chosen, square.text])[0] : 0;
    return s("g", { opacity: 0.75 }, tileOn(tile.turned[rotation], square));
  }

  rotations(offered, tile, spot) {
    const shown = offered[this.turn % offered.length];
    const buttons = offered.map((option) =>
      this.optionButton(option, picture(tile.turned[option.text]), {
        class: `option ${option === shown && spot ? "shown" : ""}`,
        "aria-label": _("Turned {angle} degrees", { angle: option.text }),
      }),
    );
    if (!spot) return { buttons };
    this.board.pin(tileOn(tile.turned[shown.text], spot), this.board.regions.highlight(spot));
    const side = this.board.sideForControls(spot);
    const label = _("Lay it, turned {angle} degrees", { angle: shown.text });
    const lay = { ...control("✓", spot, side, false), kind: "control", label, choose: shown.choose };
    const turn = {
      ...control("↻", spot, side, true),
      kind: "control rotate",
      label: _("Turn it"),
      repeats: true,
      choose: () => this.rotate(),
    };
    return { buttons, marks: offered.length > 1 ? [lay, turn] : [lay] };
  }

  longList(offered, argument) {
    const text = ({ label, outcome }) => (outcome ? `${label} (${plainText(outcome)})` : label);
    const list = h(
      "select",
      { "aria-label": argument.instruction },
      offered.map((option) => h("option", {}, text(option))),
    );
    return [list, button(_("Choose"), () => offered[list.selectedIndex].choose(), { class: "main" })];
  }
}
