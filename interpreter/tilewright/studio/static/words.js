// The page's own words in the reader's language, from the catalogues that Python uses too.

const { language, catalogues } = await fetch("/_/words")
  .then((response) => response.json())
  .catch(() => ({}));

/** For `Intl`. Our English lists have no comma before "and". */
export const locale = !language || language === "en" ? "en-GB" : language;
document.documentElement.lang = language ?? "en";

const PLACEHOLDER = /\{(\w+)(?::[^{}]*)?\}/;
const CONTEXT_MARK = "\x04";
const numbers = new Intl.NumberFormat(locale);

/** The text between placeholders, and their values, in order. */
function parts(template, values) {
  const shown = (value) => (typeof value === "number" ? numbers.format(value) : value);
  const filled = (name) => (Object.hasOwn(values, name) ? shown(values[name]) : `{${name}}`);
  return template.split(PLACEHOLDER).map((part, index) => (index % 2 ? filled(part) : part));
}

/** A sentence with elements in it, as a list of children: `withElements(_("Open {file}."), { file: link })`. */
export const withElements = (template, elements) => parts(template, elements).filter((part) => part !== "");

/** Marks a message in a table, which is translated where it is used. */
export const N_ = (message) => message;

/** @param {"and" | "or"} joiner */
export const listed = (items, joiner = "and") =>
  new Intl.ListFormat(locale, { type: joiner === "or" ? "disjunction" : "conjunction" }).format(items.map(String));

/** What it lacks stays in English. Each function gives plain text, never markup. */
export function catalogue(domain) {
  const { messages, forms } = catalogues?.[domain] ?? { messages: {}, forms: [] };
  const found = (key) => (Object.hasOwn(messages, key) ? messages[key] : []);
  const fill = (template, values) => parts(template, values).join("");
  return {
    _: (message, values = {}) => fill(found(message)[0] ?? message, values),
    pgettext: (context, message, values = {}) => fill(found(context + CONTEXT_MARK + message)[0] ?? message, values),
    ngettext(one, many, n, values = {}) {
      // A fraction takes the form of 2. Above 100, only the last two digits matter.
      const whole = Number.isInteger(n) ? Math.abs(n) : 2;
      const form = forms[whole < 100 ? whole : 100 + (whole % 100)];
      return fill(found(one)[form] ?? (whole === 1 ? one : many), { n, ...values });
    },
  };
}
