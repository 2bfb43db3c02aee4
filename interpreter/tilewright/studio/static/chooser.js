// Putting a move together, one argument after another. How an argument is offered follows from its type alone.

import { SIZE } from "./board.js";
import { button, fill, h, prose, s, sentence } from "./dom.js";
import { picture } from "./server.js";

const HALF = SIZE / 2;
const MOST_BUTTONS = 40;
const MOST_LISTED = 8;
const SHAPES = {
  square: () => s("rect", { x: 6 - HALF, y: 6 - HALF, width: SIZE - 12, height: SIZE - 12, rx: 8 }),
  point: () => s("circle", { r: 20 }),
  feature: () => s("circle", { r: 14 }),
};
const words = (name) => name.replace(/[-_]/g, " ");
const ghost = (art, { x, y }) => s("use", { href: `#${art}`, x: x * SIZE - HALF, y: y * SIZE - HALF });
const control = (sign) => [s("circle", { r: 22 }), s("text", { y: 9 }, sign)];

export class Chooser {
  /** `play` takes the text of a move. */
  constructor(board, tray, play) {
    this.board = board;
    this.tray = tray;
    this.play = play;
  }

  start(scene) {
    this.scene = scene;
    this.turn = 0;
    const [only] = scene.offers.length === 1 ? scene.offers : [];
    // An optional move with nothing to choose must still be asked for.
    this.steps = only && (scene.required || only.arguments.length) ? [this.settled(only, [], true)] : [];
    this.forcedSteps = this.steps.length;
    this.show();
  }

  stop() {
    this.scene = null;
    this.board.pin([]);
    this.board.offer([]);
  }

  options(offer, chosen) {
    const moves = offer.moves.filter((move) => chosen.every((value, index) => move[index] === value));
    return [...new Set(moves.map((move) => move[chosen.length]))];
  }

  /** With the arguments filled in that leave no choice. One click is always left, and a tile is seen before it is laid. */
  settled(offer, chosen, needsClick) {
    const last = offer.arguments.length - 1;
    while (chosen.length <= last && this.options(offer, chosen).length === 1) {
      if ((needsClick && chosen.length === last) || offer.arguments[chosen.length].type === "rotation") break;
      chosen = [...chosen, ...this.options(offer, chosen)];
    }
    return { offer, chosen };
  }

  advance(offer, chosen, needsClick = false) {
    const step = this.settled(offer, chosen, needsClick);
    if (step.chosen.length === offer.arguments.length) return this.play([offer.action, ...step.chosen].join(" "));
    this.steps.push(step);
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

  show() {
    const { scene, tray } = this;
    const step = this.steps.at(-1);
    this.board.pin([]);
    const { prompt, buttons, marks } = step ? this.argumentChoices(step) : this.actionChoices();
    const wasRotating = document.activeElement?.classList?.contains("rotate");
    this.board.offer(marks ?? []);
    fill(
      tray,
      h(
        "p",
        { class: "prompt" },
        picture(scene.seats[scene.player].art),
        h("span", {}, h("b", {}, `Player ${scene.player + 1}: `), prompt),
      ),
      h("div", { class: "choices" }, buttons),
      scene.offers.filter((offer) => offer.more > 0).map((offer) => this.typedMove(offer)),
      h(
        "div",
        { class: "row" },
        this.steps.length > this.forcedSteps && button("Back", () => this.back(), { "aria-keyshortcuts": "Escape" }),
        !scene.required && button("Pass", () => this.play("pass"), { "aria-keyshortcuts": "P" }),
      ),
    );
    if (document.activeElement === document.body || tray.contains(document.activeElement)) {
      const own = wasRotating && this.board.marks.querySelector(".rotate");
      const first = this.board.marks.firstChild;
      (own || first || tray.querySelector("button"))?.focus({ preventScroll: true });
    }
  }

  /** For an action with more moves than the server sends. */
  typedMove({ action, moves, more }) {
    const count = (number) => number.toLocaleString("en");
    const text = h("input", { value: [action, ...moves.at(-1)].join(" "), "aria-label": "Another move" });
    return h(
      "div",
      { class: "row" },
      h(
        "span",
        {},
        `${sentence(words(action))} has ${count(moves.length + more)} moves, and only the first ${count(moves.length)} ` +
          "are offered here. To make another, type it:",
      ),
      text,
      button("Make this move", () => text.value.trim() && this.play(text.value.trim())),
    );
  }

  actionChoices() {
    const { offers, required } = this.scene;
    const buttons = offers.map((offer) =>
      button(
        [h("b", {}, sentence(words(offer.action))), offer.says && h("small", {}, prose(offer.says))],
        () => this.advance(offer, [], true),
        { class: "action", "data-action": offer.action },
      ),
    );
    return { prompt: required ? "choose an action." : "take an action, or pass.", buttons, marks: [] };
  }

  argumentChoices({ offer, chosen }) {
    const argument = offer.arguments[chosen.length];
    const title = h(
      "span",
      { "data-doing": offer.action },
      offer.says ? prose(offer.says) : `${sentence(words(offer.action))}.`,
    );
    if (!argument)
      return {
        prompt: title,
        buttons: [button(sentence(words(offer.action)), () => this.advance(offer, []), { class: "main" })],
      };
    const described = (text, index) => ({
      ...this.scene.values[offer.arguments[index].type][text],
      text,
      type: offer.arguments[index].type,
    });
    const earlier = chosen.map(described);
    const options = this.options(offer, chosen).map((text) => described(text, chosen.length));
    const choose = (option) => () => this.advance(offer, [...chosen, option.text]);
    const tile = earlier.findLast((value) => value.turned);
    const spot = earlier.findLast((value) => "x" in value);
    const prompt = [title, " ", h("b", {}, `Choose the ${words(argument.name)}.`)];
    const held = earlier
      .filter((value) => value.art)
      .map((value) => h("span", { class: "held" }, picture(value.art, value.label)));
    const fixed = earlier.filter((value) => "x" in value).map((value) => ({ ...value, shape: SHAPES[value.type]() }));
    this.board.pin(fixed);
    if (argument.type in SHAPES) {
      const marks = options.map((option) => ({
        ...option,
        kind: option.type,
        shape: SHAPES[option.type](),
        choose: choose(option),
        preview: () => this.preview(option, tile, offer, chosen),
      }));
      // A feature's mark is small on a large board, so a few are listed too.
      const named = ["feature", "segment"].includes(argument.type) && marks.length <= MOST_LISTED ? marks : [];
      const buttons = named.map(({ label, choose: take, preview }) => {
        const show = () => this.board.hintAt(preview);
        const hide = () => this.board.hintAt();
        return button(sentence(label), take, {
          onpointerenter: show,
          onfocus: show,
          onpointerleave: hide,
          onblur: hide,
        });
      });
      return { prompt, buttons: [held, buttons], marks };
    }
    if (argument.type === "rotation" && tile) return { prompt, ...this.rotations(options, tile, spot, choose) };
    if (options.length > MOST_BUTTONS) return { prompt, buttons: [held, this.longList(options, argument, choose)] };
    const face = (option) => [option.art && picture(option.art), option.label];
    return {
      prompt,
      buttons: [held, options.map((option) => button(face(option), choose(option), { class: "option" }))],
    };
  }

  preview(option, tile, offer, chosen) {
    if (option.type === "square" && tile) {
      const next =
        offer.arguments[chosen.length + 1]?.type === "rotation" && this.options(offer, [...chosen, option.text])[0];
      return s("g", { opacity: 0.75 }, ghost(tile.turned[next || 0], option));
    }
    return (option.squares ?? []).map(([x, y]) =>
      s("rect", { class: "part", x: x * SIZE, y: y * SIZE, width: SIZE, height: SIZE }),
    );
  }

  rotations(options, tile, spot, choose) {
    const shown = options[this.turn % options.length];
    const buttons = options.map((option) =>
      button([picture(tile.turned[option.text]), `${option.text}°`], choose(option), {
        class: `option ${option === shown && spot ? "shown" : ""}`,
        "aria-label": `Turned ${option.text} degrees`,
      }),
    );
    if (!spot) return { buttons };
    this.board.pin([{ ...spot, shape: [ghost(tile.turned[shown.text], { x: 0, y: 0 }), SHAPES.square()] }]);
    const marks = [
      {
        x: spot.x + 0.6,
        y: spot.y + 0.6,
        kind: "control",
        label: `Lay it, turned ${shown.text} degrees`,
        shape: control("✓"),
        choose: choose(shown),
      },
    ];
    if (options.length > 1) {
      marks.push({
        x: spot.x + 0.6,
        y: spot.y - 0.6,
        kind: "control rotate",
        label: "Turn it",
        repeats: true,
        shape: control("↻"),
        choose: () => this.rotate(),
      });
    }
    return { buttons, marks };
  }

  longList(options, argument, choose) {
    const list = h(
      "select",
      { "aria-label": argument.name },
      options.map((option) => h("option", {}, option.label)),
    );
    return [list, button("Choose", () => choose(options[list.selectedIndex])(), { class: "main" })];
  }
}
