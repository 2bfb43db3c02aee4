// Adding a terrain or a symbol to a tile set, with a built-in icon or a picture of the user's.

import { apply } from "./changes.js";
import { dialog, field, fill, h, select } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { askOrThrow, picture } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const ICON_PIXELS = 256;
const ROLES = [
  ["area", _("An area, which covers whole sides")],
  ["path", _("A path, which crosses the middle of a side")],
  ["site", _("A site, which stands inside the tile")],
];
const STYLES = [
  ["wild", _("Wild")],
  ["water", _("Water")],
  ["built", _("Built")],
];

const asWord = (name) => name.trim().toLowerCase().split(/\s+/).join("-");

/** The browser draws it, so any picture that it can show will do, and nothing but pixels leaves it. */
async function asPng(file) {
  const image = new Image();
  image.src = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(file);
  });
  await image.decode();
  const scale = ICON_PIXELS / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((length) => Math.ceil(length * scale));
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png");
}

class IconPicker {
  own = h("span", { class: "own-icon" });
  icons = h("div", { class: "icons", role: "radiogroup", "aria-label": _("Picture") });
  upload = h("input", { type: "file", accept: "image/*", onchange: () => this.takeUpload() });
  element = h(
    "div",
    { class: "icon-picker" },
    h("div", { class: "field" }, h("span", {}, _("Picture")), this.icons),
    h("div", { class: "row low" }, field(_("Or a picture of your own"), this.upload), this.own),
  );

  /** Until the user picks one, the icon follows the `name` that is typed. */
  constructor(file, name) {
    const follow = () => {
      if (this.isPicked) return;
      for (const radio of this.radios()) radio.checked = radio.value === asWord(name.value);
      this.radios()
        .find((radio) => radio.checked)
        ?.scrollIntoView({ block: "nearest" });
    };
    const onchange = () => {
      this.isPicked = true;
      this.png = null;
      this.upload.value = "";
      fill(this.own);
    };
    const choice = ({ name, art }) =>
      h("label", {}, h("input", { type: "radio", name: "icon", value: name, onchange }), picture(art, name));
    name.addEventListener("input", follow);
    this.loaded = askOrThrow("icons", { file, drafts: draftTexts() }).then(({ icons }) => {
      fill(this.icons, icons.map(choice));
      follow();
    });
  }

  radios() {
    return [...this.icons.querySelectorAll("input")];
  }

  takeUpload() {
    const [file] = this.upload.files;
    this.isPicked = true;
    for (const radio of this.radios()) radio.checked = false;
    this.png =
      file && asPng(file).catch(() => Promise.reject(new Error(_("That file is no picture that can be read."))));
    fill(this.own);
    this.png?.then(
      (src) => fill(this.own, h("img", { src, alt: _("Your picture") })),
      (error) => fill(this.own, h("small", { class: "fault" }, error.message)),
    );
  }

  /** As a change takes it. A picture of the user's is saved in the folder first. */
  async chosen(name) {
    await this.loaded;
    if (this.png) return askOrThrow("icon", { name, picture: (await this.png).split(",")[1] });
    return { icon: this.radios().find((radio) => radio.checked)?.value };
  }
}

const nameBox = () => h("input", { required: true, maxlength: 40, autofocus: true });

/** `done` is given the new word. */
export function askForSymbol(file, { groups }, done) {
  const name = nameBox();
  const families = groups.filter(({ members }) => members.length > 1);
  const choices = families.map((group) => [group.name, group.one_more]);
  const group = select([...choices, ["", _("A symbol by itself")]]);
  const icon = new IconPicker(file, name);
  const hint = h("p", { class: "hint" }, _("To give a symbol another picture, type the name that it has."));
  dialog(
    _("New symbol"),
    [field(_("Name"), name), families.length > 0 && field(_("It is"), group), icon.element, hint],
    {
      [_("Add the symbol")]: async () => {
        const word = asWord(name.value);
        await apply(file, { type: "add symbol", name: word, group: group.value, ...(await icon.chosen(word)) });
        await done(word);
      },
    },
  );
}

export function askForTerrain(file, done) {
  const name = nameBox();
  const colour = h("input", { type: "color", value: "#5fa39a" });
  const style = select(STYLES);
  const looks = h("div", { class: "row" }, field(_("Colour"), colour), field(_("Style"), style));
  const icon = new IconPicker(file, name);
  const showLooks = () => {
    looks.hidden = role.value === "site";
    icon.element.hidden = role.value !== "site";
  };
  const role = select(ROLES, "area", { onchange: showLooks });
  showLooks();
  dialog(_("New terrain"), [field(_("Name"), name), field(_("It is"), role), looks, icon.element], {
    [_("Add the terrain")]: async () => {
      const word = asWord(name.value);
      const look = role.value === "site" ? await icon.chosen(word) : { colours: colour.value, styles: style.value };
      await apply(file, { type: "add terrain", name: word, role: role.value, ...look });
      await done(word);
    },
  });
}
