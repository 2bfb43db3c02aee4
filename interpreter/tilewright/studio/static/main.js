// The views, and the ways from one to another.

import { notify } from "./dom.js";
import { loadDrafts } from "./drafts.js";
import { EditView } from "./edit.js";
import * as folder from "./files.js";
import { HomeView } from "./home.js";
import { ManualView } from "./manual.js";
import { PlayView } from "./play.js";
import { ignoreRepeatedPresses } from "./repeats.js";
import { ReplayView } from "./replay.js";
import { ask } from "./server.js";
import { TestView } from "./test.js";
import { catalogue } from "./words.js";

const { _, pgettext } = catalogue("studio-design");

const VIEW_NAMES = {
  home: _("Home"),
  edit: _("Design"),
  play: pgettext("view", "Play"),
  replay: _("Replay"),
  test: _("Test"),
  manual: _("Manual"),
};
const section = (name) => document.getElementById(name);
const navLink = (name) => document.querySelector(`nav a[href="#${name}"]`);

document.title = _("Tilewright studio");
document.querySelector("header nav").ariaLabel = _("Views");
document.querySelector(".unofficial").textContent = _("Unofficial. Icons: Fluent Emoji.");
for (const [name, label] of Object.entries(VIEW_NAMES)) {
  navLink(name).textContent = label;
  section(name).ariaLabel = label;
}

addEventListener("unhandledrejection", (event) => notify(event.reason?.message ?? _("Something went wrong.")));

ignoreRepeatedPresses();

const [language] = await Promise.all([ask("language", {}), folder.watch().then(loadDrafts)]);
const views = {
  home: new HomeView(section("home")),
  edit: new EditView(section("edit"), language),
  play: new PlayView(section("play")),
  replay: new ReplayView(section("replay")),
  test: new TestView(section("test")),
  manual: new ManualView(section("manual")),
};
let current;

function show(name, address = `#${name}`) {
  views[current]?.leave?.();
  document.querySelector("dialog")?.close();
  current = name;
  if (location.hash !== address) history.pushState(null, "", address);
  for (const each of Object.keys(views)) {
    section(each).hidden = each !== name;
    navLink(each).ariaCurrent = each === name ? "page" : null;
  }
  return views[name];
}

/** `#VIEW`, `#manual/PAGE` or `#edit/FILE`. The editor remembers its file, so that is not kept in the address. */
function followAddress() {
  const [wanted, ...rest] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(views, wanted) ? wanted : "home";
  const place = ["edit", "manual"].includes(name) && rest.length ? decodeURIComponent(rest.join("/")) : undefined;
  if (name !== "manual") history.replaceState(null, "", `#${name}`);
  show(name, location.hash).enter(place);
}

for (const name of ["home", "play", "replay", "test"])
  folder.on(name, (detail) => show(name).enter(detail ?? undefined));
folder.on("open", ({ file, line, column }) => show("edit").open(file, line, column));
addEventListener("hashchange", followAddress);
followAddress();
