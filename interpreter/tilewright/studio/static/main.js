// The four views, and the ways from one to another.

import { notify } from "./dom.js";
import { loadDrafts } from "./drafts.js";
import { EditView } from "./edit.js";
import * as folder from "./files.js";
import { PlayView } from "./play.js";
import { ignoreRepeatedPresses } from "./repeats.js";
import { ReplayView } from "./replay.js";
import { ask } from "./server.js";
import { TestView } from "./test.js";

addEventListener("unhandledrejection", (event) => notify(event.reason?.message ?? "Something went wrong."));

ignoreRepeatedPresses();

const [language] = await Promise.all([ask("language", {}), folder.watch().then(loadDrafts)]);
const section = (name) => document.getElementById(name);
const views = {
  edit: new EditView(section("edit"), language),
  play: new PlayView(section("play")),
  replay: new ReplayView(section("replay")),
  test: new TestView(section("test")),
};
let current;

function show(name) {
  views[current]?.leave?.();
  document.querySelector("dialog")?.close();
  current = name;
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  for (const each of Object.keys(views)) {
    section(each).hidden = each !== name;
    document.querySelector(`nav a[href="#${each}"]`).ariaCurrent = each === name ? "page" : null;
  }
  return views[name];
}

function followAddress() {
  const name = location.hash.slice(1);
  show(Object.hasOwn(views, name) ? name : "edit").enter();
}

for (const name of ["play", "replay", "test"]) folder.on(name, (detail) => show(name).enter(detail));
folder.on("open", ({ file, line, column }) => show("edit").open(file, line, column));
addEventListener("hashchange", followAddress);
followAddress();
