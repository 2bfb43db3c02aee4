// Parts of a form that follow the text without getting in the user's way.

import { h } from "./dom.js";

/**
 * A list whose rows are made once and then updated. A row that was replaced would lose the focus, what is being typed
 * in it, and a click that is half done.
 */
export class Rows {
  rows = new Map();

  /** `make` gives a row's `element` and its `update`. A row is made again only when `keyOf` gives something new. */
  constructor(element, keyOf, make) {
    this.element = element;
    this.keyOf = keyOf;
    this.make = make;
  }

  show(items) {
    const rows = new Map(items.map((item) => [this.keyOf(item), this.rows.get(this.keyOf(item)) ?? this.make(item)]));
    for (const [key, row] of this.rows) if (!rows.has(key)) row.element.remove();
    this.rows = rows;
    items.forEach((item, index) => {
      const row = rows.get(this.keyOf(item));
      row.update?.(item);
      if (this.element.children[index] !== row.element) {
        this.element.insertBefore(row.element, this.element.children[index] ?? null);
      }
    });
  }
}

/** Runs `redraw`, and gives the focus back to the control that then has the same `data-key`. */
export function keepingFocus(container, redraw) {
  const key = container.querySelector(":focus")?.dataset.key;
  redraw();
  if (key) container.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

/** A box for a whole number. It shows the file's value, except while the user is changing it. */
export function numberBox(label, onchange, attributes = {}) {
  const box = h("input", { type: "number", step: 1, "aria-label": label, ...attributes });
  let known = "";
  let editsAhead = 0;
  let isTyping = false;
  box.addEventListener("input", () => {
    isTyping = true;
  });
  box.addEventListener("change", async () => {
    isTyping = false;
    editsAhead++;
    const isTaken = box.value !== "" && box.reportValidity() && (await onchange(Number(box.value)));
    editsAhead--;
    if (!isTaken && !isTyping && !editsAhead) box.value = known;
  });
  const show = (value) => {
    known = String(value ?? "");
    if (!isTyping && !editsAhead) box.value = known;
  };
  return { box, show };
}

/** A row with a tick box, a title and a sentence. `onchange` says whether the change was taken. */
export function tickRow(onchange) {
  const box = h("input", { type: "checkbox" });
  const title = h("b");
  const meaning = h("small");
  box.addEventListener("change", async () => {
    const isOn = box.checked;
    if (!(await onchange(isOn))) box.checked = !isOn;
  });
  const element = h("li", {}, h("label", { class: "check tick" }, box, h("span", {}, title, meaning)));
  const update = (item) => {
    box.checked = item.is_on;
    box.disabled = item.is_locked;
    title.textContent = item.title;
    meaning.textContent = item.meaning;
  };
  return { element, update };
}
