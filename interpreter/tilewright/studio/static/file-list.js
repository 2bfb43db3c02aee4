// The list of files beside the editor.

import { button, fill, h } from "./dom.js";
import { filesWithDrafts } from "./drafts.js";
import * as folder from "./files.js";

const GROUPS_OPEN_AT_FIRST = 3;

export class FileList {
  element = h("nav", { class: "file-list", "aria-label": "Files" });

  constructor(open) {
    this.open = open;
  }

  show(currentId) {
    const { element } = this;
    const unsaved = filesWithDrafts();
    const shown = JSON.stringify([currentId, unsaved, folder.files.all]);
    if (shown === this.shown) return;
    const isFirst = !this.shown;
    this.shown = shown;

    const opened = [...element.querySelectorAll("details[open] summary")].map((summary) => summary.textContent);
    const focused = element.querySelector(":focus")?.getAttribute("title");
    const entry = ({ id, title }) => {
      const label = [folder.isMine(id) ? folder.nameOf(id) : title, unsaved.includes(id) && " ●"];
      return h(
        "li",
        {},
        button(label, () => this.open(id), { "aria-current": id === currentId && "true", title: id }),
      );
    };
    const notOnDisk = unsaved.filter((id) => !folder.fileOf(id)).map((id) => ({ id }));
    const groups = folder.grouped().map(({ title, members }, index) => {
      const isMine = index === 0;
      const listed = isMine ? [...members, ...notOnDisk] : members;
      const isOpen = isFirst ? index < GROUPS_OPEN_AT_FIRST : opened.includes(title);
      return h(
        "details",
        { open: isOpen || listed.some(({ id }) => id === currentId) },
        h("summary", {}, title),
        isMine && !listed.length && h("p", { class: "hint" }, `None yet. They will be kept in ${folder.files.folder}`),
        h("ul", {}, listed.map(entry)),
      );
    });
    fill(element, groups);
    [...element.querySelectorAll("button")].find((each) => each.title === focused)?.focus();
  }
}
