// What the browser keeps for this folder: in localStorage for every tab, and in sessionStorage for one.

import { notify } from "./dom.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

let prefix = "";

export function useFolder(folder) {
  prefix = `tilewright ${folder} `;
}

class Store {
  /** What the browser refused to take. It lasts as long as the page. */
  unstored = new Map();

  /** `area` is a function, since a browser that blocks storage throws as soon as it is named. */
  constructor(area) {
    this.area = area;
  }

  get(name) {
    if (this.unstored.has(name)) return this.unstored.get(name);
    try {
      return JSON.parse(this.area().getItem(prefix + name));
    } catch {
      return null;
    }
  }

  /** Null removes it. */
  set(name, value) {
    try {
      if (value === null) this.area().removeItem(prefix + name);
      else this.area().setItem(prefix + name, JSON.stringify(value));
      this.unstored.delete(name);
    } catch {
      if (!this.unstored.size) notify(_("The browser has no room to keep this over a reload, so save soon."));
      this.unstored.set(name, value);
    }
  }

  names() {
    try {
      const keys = Object.keys(this.area()).filter((key) => key.startsWith(prefix));
      return keys.map((key) => key.slice(prefix.length));
    } catch {
      return [];
    }
  }
}

export const allTabs = new Store(() => localStorage);
export const thisTab = new Store(() => sessionStorage);

/** Calls `listener` when another tab changes something whose name starts so. Gives a way to stop. */
export function onChangeElsewhere(start, listener) {
  const onStorage = ({ key }) => key?.startsWith(prefix + start) && listener();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}

addEventListener("beforeunload", (event) => allTabs.unstored.size && event.preventDefault());
