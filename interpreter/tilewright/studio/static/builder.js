// The rule builder: a sentence with a choice in each gap. The server says what may stand there.

import { apply, preview, settled } from "./changes.js";
import { button, dialog, field, fill, h, prose, select } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { afterPause } from "./pause.js";
import { keepingFocus } from "./rows.js";
import { askOrThrow } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const JOINERS = [
  ["and", _("and")],
  ["or", _("or")],
];
const NAME_MEANWHILE = _("unnamed rule");
const NEW_RULE = { conditions: [], joiner: "and", receiver: "", verb: "scores", number: 2, each: "", says: "" };

const conditionName = (number) => _("Condition {number}", { number });
const options = (phrases) => phrases.map(({ code, words }) => [code, words]);
const has = (phrases, code) => phrases.some((phrase) => phrase.code === code);
const line = (lead, ...rest) => h("div", { class: "clause" }, h("span", { class: "lead" }, lead), h("div", {}, rest));

class Builder {
  sentence = h("div", { class: "sentence" });
  lines = h("pre", { "aria-label": _("The lines that it writes"), tabindex: 0 });
  showLines = afterPause(() => this.askForLines());

  /** `keys`, `built` and `title` are those of a rule that is already there. */
  constructor(file, occasions, { isRestriction, keys, built, title }) {
    this.file = file;
    this.keys = keys;
    this.isRestriction = isRestriction;
    this.occasions = occasions.filter((occasion) => occasion.is_restriction === isRestriction);
    this.rule = structuredClone(built ?? { ...NEW_RULE, occasion: this.occasions[0].id });
    this.name = h("input", { required: true, maxlength: 60, placeholder: _("Big finish"), value: title });
    this.says = h("input", { value: this.rule.says, placeholder: _("As above") });
    for (const input of [this.name, this.says]) input.addEventListener("input", this.showLines);
  }

  change(title = this.name.value) {
    const rule = { ...this.rule, says: this.says.value };
    return this.keys ? { type: "change rule", keys: this.keys, rule } : { type: "add rule", title, rule };
  }

  async askForLines() {
    try {
      const { files } = await preview(this.file, this.change(this.name.value || NAME_MEANWHILE));
      fill(this.lines, files[0].lines.join("\n") || _("Nothing has changed."));
    } catch (error) {
      fill(this.lines, prose(error.message));
    }
  }

  /** Choices that make no sense for the new occasion are dropped. */
  async takeOccasion(occasion) {
    this.wanted = occasion;
    const offers = await askOrThrow("offers", { file: this.file, occasion, drafts: draftTexts() });
    if (this.wanted !== occasion) return;
    const { rule } = this;
    this.offers = offers;
    rule.occasion = occasion;
    rule.conditions = rule.conditions.filter(({ code }) => has([...offers.amounts, ...offers.truths], code));
    if (this.isRestriction && !rule.conditions.length) rule.conditions.push(this.newCondition());
    if (!has(offers.receivers, rule.receiver)) rule.receiver = offers.receivers[0].code;
    if (!has(offers.amounts, rule.each)) rule.each = "";
    this.draw();
  }

  newCondition(code = this.offers.amounts[0].code) {
    return { code, comparison: has(this.offers.amounts, code) ? ">=" : "", number: 2 };
  }

  choice(label, choices, value, onchange) {
    const attributes = { "aria-label": label, "data-key": label };
    return select(choices, value, { ...attributes, onchange: (event) => onchange(event.target.value) });
  }

  /** A choice that leaves the rest of the sentence as it is. */
  plainChoice(label, choices, holder, key) {
    return this.choice(label, choices, holder[key], (value) => {
      holder[key] = value;
      this.showLines();
    });
  }

  number(label, holder, min) {
    const oninput = (event) => {
      holder.number = Math.trunc(Number(event.target.value));
      this.showLines();
    };
    return h("input", { type: "number", required: true, min, value: holder.number, "aria-label": label, oninput });
  }

  condition(condition, index) {
    const { amounts, truths, comparisons } = this.offers;
    const { conditions } = this.rule;
    const name = conditionName(index + 1);
    const choose = (code) => {
      const isComparedStill = condition.comparison && has(amounts, code);
      conditions[index] = isComparedStill ? { ...condition, code } : this.newCondition(code);
      this.draw();
    };
    const remove = () => {
      conditions.splice(index, 1);
      this.draw();
      this.focus("add");
    };
    const join = (joiner) => {
      this.rule.joiner = joiner;
      this.draw();
    };
    const opening = this.isRestriction ? _("only if") : _("if");
    return line(
      index ? this.choice(_("{condition}: and, or", { condition: name }), JOINERS, this.rule.joiner, join) : opening,
      this.choice(name, options([...amounts, ...truths]), condition.code, choose),
      condition.comparison && [
        this.plainChoice(_("{condition}: comparison", { condition: name }), comparisons, condition, "comparison"),
        this.number(_("{condition}: number", { condition: name }), condition),
      ],
      (conditions.length > 1 || !this.isRestriction) &&
        button("✕", remove, { class: "quiet", "aria-label": _("Remove condition {number}", { number: index + 1 }) }),
    );
  }

  outcome() {
    const { rule, offers } = this;
    const countable = offers.amounts.filter(({ each }) => each).map(({ code, each }) => [code, each]);
    return line(
      _("then"),
      this.plainChoice(_("Who"), options(offers.receivers), rule, "receiver"),
      this.plainChoice(_("Gets what"), options(offers.verbs), rule, "verb"),
      this.number(_("How many"), rule, 0),
      this.plainChoice(_("For each"), [["", _("once")], ...countable], rule, "each"),
    );
  }

  focus(key) {
    /** @type {HTMLElement} */ (this.sentence.querySelector(`[data-key="${CSS.escape(key)}"]`)).focus();
  }

  draw() {
    const { conditions, occasion } = this.rule;
    const opening = this.isRestriction ? _("Allow") : _("When");
    const occasions = this.occasions.map(({ id, words }) => [id, words]);
    const add = () => {
      conditions.push(this.newCondition());
      this.draw();
      this.focus(conditionName(conditions.length));
    };
    keepingFocus(this.sentence, () =>
      fill(
        this.sentence,
        line(
          opening,
          this.choice(opening, occasions, occasion, (id) => this.takeOccasion(id)),
        ),
        conditions.map((condition, index) => this.condition(condition, index)),
        line("", button(_("Add a condition"), add, { class: "quiet", "data-key": "add" })),
        !this.isRestriction && this.outcome(),
      ),
    );
    this.showLines();
  }
}

export async function openBuilder(file, details) {
  await settled();
  const { occasions } = await askOrThrow("form", { file, drafts: draftTexts() });
  const builder = new Builder(file, occasions, details);
  await builder.takeOccasion(builder.rule.occasion);
  const { keys, title, isRestriction } = details;
  const heading = keys
    ? _("Change “{title}”", { title })
    : isRestriction
      ? _("New restriction")
      : _("New scoring rule");
  const content = [
    !keys && !isRestriction && field(_("Name"), builder.name),
    builder.sentence,
    field(_("In your own words, if you like"), builder.says),
    field(_("The lines that it writes"), builder.lines),
  ];
  const actions = { [keys ? _("Change it") : _("Add it")]: () => apply(file, builder.change()) };
  dialog(heading, content, actions).classList.add("wide");
}
