// The manual, with a search. Its addresses are `#manual/PAGE/SECTION`.

import { fill, h } from "./dom.js";
import { askOrThrow } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const FIRST_PAGE = "studio";
const MOST_FOUND = 40;
const EXCERPT_LETTERS = 70;
const narrow = matchMedia("(max-width: 700px)");

/** The pages come with Tilewright, and the server lets no markup of theirs through. */
function withBody(page) {
  const { body } = new DOMParser().parseFromString(page.html, "text/html");
  for (const table of body.querySelectorAll("table")) {
    const frame = h("div", { class: "wide-table", tabindex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  return { ...page, body };
}

function sectionsOf({ name, title, body }) {
  const sections = [];
  for (const element of body.children) {
    const { anchor } = element.dataset;
    const heading = element.textContent === title ? title : `${title}: ${element.textContent}`;
    if (anchor !== undefined) sections.push({ address: `#manual/${name}/${anchor}`, heading, text: "" });
    else if (sections.length) sections.at(-1).text += ` ${element.textContent.replace(/\s+/g, " ")}`;
  }
  return sections;
}

export class ManualView {
  pages = null;
  search = h("input", { type: "search", placeholder: _("Search"), "aria-label": _("Search the manual") });
  contents = h("nav", { class: "contents", "aria-label": _("Pages") });
  fold = h("details", {}, h("summary", {}, _("Contents")), this.contents);
  article = h("article", { class: "article", tabindex: -1 });

  constructor(root) {
    this.search.addEventListener("input", () => this.showFound());
    this.root = root;
    narrow.addEventListener("change", () => this.foldIfNarrow());
  }

  foldIfNarrow() {
    this.fold.open = !narrow.matches;
  }

  async enter(address = "") {
    if (!this.pages) {
      this.pages = (await askOrThrow("manual", {})).pages.map(withBody);
      fill(this.root, h("div", { class: "sidebar" }, this.search, this.fold), this.article);
    }
    this.address = address;
    this.search.value = "";
    this.showPage();
    this.article.focus();
  }

  showPage() {
    const [name, anchor] = this.address.split("/");
    const named = (wanted) => this.pages.find((page) => page.name === wanted);
    const page = named(name) ?? named(FIRST_PAGE);
    const link = (each) =>
      h("a", { href: `#manual/${each.name}`, "aria-current": each === page && "page" }, each.title);
    const chapters = [...new Set(this.pages.map(({ chapter }) => chapter))];
    fill(
      this.contents,
      chapters.map((title) => [h("h3", {}, title), this.pages.filter(({ chapter }) => chapter === title).map(link)]),
    );
    this.foldIfNarrow();
    fill(this.article, h("div", { lang: "en" }, [...page.body.cloneNode(true).childNodes]));
    this.article.scrollTop = 0;
    if (anchor) this.article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
  }

  /** Sections that have every word. Those with one in their heading come first. */
  showFound() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return this.showPage();
    const has = (text) => (word) => text.toLowerCase().includes(word);
    const found = this.pages.flatMap(sectionsOf).filter(({ heading, text }) => words.every(has(heading + text)));
    found.sort((a, b) => words.filter(has(b.heading)).length - words.filter(has(a.heading)).length);
    const entry = ({ address, heading, text }) => {
      const at = Math.max(0, text.toLowerCase().indexOf(words[0]) - EXCERPT_LETTERS);
      const onclick = () => address === location.hash && this.enter(this.address);
      const excerpt = h("small", {}, `…${text.slice(at, at + 3 * EXCERPT_LETTERS)}…`);
      return h("p", {}, h("a", { href: address, onclick }, heading), h("br"), excerpt);
    };
    const heading = h("h1", { role: "status" }, found.length ? _("Found in the manual") : _("Nothing was found"));
    fill(this.article, h("div", {}, heading, found.slice(0, MOST_FOUND).map(entry)));
  }
}
