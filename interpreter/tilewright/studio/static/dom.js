// Making elements. Text always goes in as text, never as markup.

import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const SVG = "http://www.w3.org/2000/svg";
const NOTICE_MS = 6000;
const OFFER_MS = 30000;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => ![null, undefined, false, ""].includes(child)));
  return element;
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: object, ...children: any[]) => HTMLElementTagNameMap[Tag]} */
export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes?: object, ...children: any[]) => SVGElement} */
export const s = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function select(options, value, attributes = {}) {
  const element = h(
    "select",
    attributes,
    options.map(([key, label]) => h("option", { value: key }, label)),
  );
  if (options.some(([key]) => key === String(value))) element.value = value;
  return element;
}

/** A message, with what stands in backticks set as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** Only for pictures from the server, which escapes all that a file put in them. */
export function parsed(markup) {
  const picture = new DOMParser().parseFromString(`<svg xmlns="${SVG}">${markup}</svg>`, "image/svg+xml");
  return [...picture.documentElement.children];
}

/**
 * @param {string} message
 * @param {{label: string, act: () => unknown}} [offer] A button, such as Undo. With one, the notice stays for longer.
 */
export function notify(message, offer) {
  const notices = document.getElementById("notices");
  const accept = () => {
    notice.remove();
    return offer.act();
  };
  const notice = h("p", {}, h("span", {}, prose(message)), offer && button(offer.label, accept));
  [...notices.children].find((earlier) => earlier.textContent === notice.textContent)?.remove();
  if (offer) notices.querySelector("p:has(button)")?.remove();
  notices.append(notice);
  setTimeout(() => notice.remove(), offer ? OFFER_MS : NOTICE_MS);
  return notice;
}

/** A button that shows some more. */
export function menu(label, buttons) {
  const items = h("div", { class: "menu-items", hidden: true }, buttons);
  const show = (isOpen) => {
    if (!isOpen && items.contains(document.activeElement)) opener.focus();
    items.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
  };
  const opener = button(label, () => show(items.hidden), { "aria-expanded": "false", class: "opener" });
  addEventListener("click", (event) => event.target !== opener && show(false));
  return h("div", { class: "menu", onkeydown: (event) => event.key === "Escape" && show(false) }, opener, items);
}

/**
 * Shows a form in a dialog. `actions` are labels and what they do; one that throws leaves it open, with the message.
 * Where they drop something, `isRisky` puts the focus on Cancel.
 */
export function dialog(title, content, actions, { isRisky = false } = {}) {
  const fault = h("p", { class: "fault", role: "alert" });
  const buttons = Object.keys(actions).map((label, index) =>
    h("button", { value: label, class: !index && "main" }, label),
  );
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    fill(fault);
    try {
      await actions[event.submitter.value]();
      element.close();
    } catch (error) {
      fill(fault, prose(error.message));
    }
    isBusy = false;
  };
  const row = h(
    "div",
    { class: "row" },
    buttons,
    button(_("Cancel"), () => element.close(), { autofocus: isRisky }),
  );
  const form = h("form", { onsubmit, oninput: () => fill(fault) }, h("h2", {}, title), content, fault, row);
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, form);
  document.querySelector("dialog")?.close();
  document.body.append(element);
  element.showModal();
  return element;
}
