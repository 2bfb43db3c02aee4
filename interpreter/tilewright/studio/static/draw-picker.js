// In a game from a real table: saying which tile or token was drawn, or what was rolled.

import { button, h } from "./dom.js";
import { picture } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const MOST_UNFILTERED = 12;

/** A long list of tiles can be narrowed down to those that show certain terrains and symbols. */
export function drawPicker(options, tell) {
  const buttons = options.map(({ value, art, label, sort }) =>
    button(art ? [picture(art, label), sort !== "tile" && label] : label, () => tell(value), {
      class: "option",
      "data-value": value,
      "aria-label": label,
    }),
  );
  const traits = [...new Set(options.flatMap((option) => option.traits))].sort();
  const wanted = new Set();
  const toggle = (trait) => {
    if (!wanted.delete(trait)) wanted.add(trait);
    const left = options.filter((option) => [...wanted].every((each) => option.traits.includes(each)));
    for (const [index, element] of buttons.entries()) element.hidden = !left.includes(options[index]);
    for (const [index, element] of filters.entries()) {
      element.ariaPressed = String(wanted.has(traits[index]));
      element.disabled = !left.some((option) => option.traits.includes(traits[index]));
    }
  };
  const filters = traits.map((trait) => button(trait, () => toggle(trait), { "aria-pressed": "false" }));
  const isLong = options.length > MOST_UNFILTERED && traits.length > 0;
  return [
    isLong && h("div", { class: "traits", role: "group", "aria-label": _("Only tiles with") }, filters),
    h("div", { class: "choices draws" }, buttons),
  ];
}
