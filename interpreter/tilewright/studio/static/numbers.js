// The form's numbers.

import { button, fill, h, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { numberBox, Rows } from "./rows.js";
import { catalogue } from "./words.js";

const { _, ngettext } = catalogue("studio-design");

const inWords = (value) => (typeof value === "boolean" ? (value ? _("on") : _("off")) : [value].flat().join(", "));

function single({ title }, set) {
  const { box, show } = numberBox(title, set, { placeholder: _("varies") });
  return { element: box, show };
}

function truth({ title }, set) {
  const box = h("input", { type: "checkbox", "aria-label": title });
  box.addEventListener("change", async () => {
    const isOn = box.checked;
    if (!(await set(isOn))) box.checked = !isOn;
  });
  const show = (value) => {
    box.checked = value;
  };
  return { element: box, show };
}

function list({ title }, set) {
  const boxes = h("span");
  const values = () => [...boxes.querySelectorAll("input")].map((box) => Number(box.value));
  const rows = new Rows(
    boxes,
    ({ index }) => index,
    ({ index }) => {
      const { box, show } = numberBox(_("{title}, entry {number}", { title, number: index + 1 }), () => set(values()));
      return { element: box, update: ({ value }) => show(value) };
    },
  );
  const add = button("+", () => set([...values(), values().at(-1) ?? 0]), {
    "aria-label": _("Add an entry to {title}", { title }),
  });
  const drop = button("−", () => set(values().slice(0, -1)), {
    "aria-label": _("Drop the last entry of {title}", { title }),
  });
  const show = (entries) => {
    rows.show(entries.map((value, index) => ({ value, index })));
    drop.disabled = entries.length < 2;
  };
  return { element: h("span", { class: "entries number-list" }, boxes, add, drop), show };
}

function formula() {
  const element = h("small");
  return { element, show: (_value, { place }) => fill(element, placeLink(place, _("See it in the text"))) };
}

const CONTROLS = { number: single, truth, list, formula };

function row(number, change) {
  const { name, title } = number;
  const control = CONTROLS[number.control](number, (value) => change({ type: "set number", name, value }));
  const meaning = h("small");
  const need = h("small", { class: "fault" });
  const putBack = async () => {
    element.querySelector("input")?.focus();
    await change({ type: "reset number", name });
  };
  const reset = button("", putBack, { class: "quiet" });
  const words = h("span", { class: "words" }, h("b", {}, title), meaning, need);
  const element = h("li", { class: "setting" }, words, h("span", { class: "entries" }, reset, control.element));
  function update(latest) {
    const byPlayers = Object.entries(latest.by_players ?? {});
    const varying = byPlayers.map(([players, value]) =>
      ngettext("{value} for {n} player", "{value} for {n} players", Number(players), { value: String(value) }),
    );
    fill(meaning, sentence(latest.meaning), varying.length > 0 && ` (${varying.join(", ")})`);
    fill(need, latest.is_too_short && _("The new symbol needs one more entry here. Press +, and give it a number."));
    fill(reset, latest.was === null ? _("↺ Put back") : _("↺ Was {value}", { value: inWords(latest.was) }));
    reset.ariaLabel = _("Put {title} back", { title });
    reset.hidden = !latest.is_changed;
    element.classList.toggle("changed", latest.is_changed);
    control.show(latest.value, latest);
  }
  return { element, update };
}

export class Numbers {
  question = "form";
  element = h("ul", { class: "settings" });

  constructor(change) {
    this.rows = new Rows(
      this.element,
      (item) => item.heading ?? `${item.control} ${item.name}`,
      (item) => (item.heading ? { element: h("li", {}, h("h3", {}, item.heading)) } : row(item, change)),
    );
  }

  show({ numbers }) {
    const origins = [...new Set(numbers.map((number) => number.origin))];
    const under = (origin) => [{ heading: origin }, ...numbers.filter((number) => number.origin === origin)];
    this.rows.show(
      numbers.length ? origins.flatMap(under) : [{ heading: _("These rules have no numbers to change.") }],
    );
  }
}
