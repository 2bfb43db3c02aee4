import { h, prose, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

export const problemList = (problems) =>
  problems.length > 0 &&
  h(
    "ul",
    { class: "problems" },
    problems.map((problem) =>
      h(
        "li",
        { class: problem.severity },
        h("b", {}, problem.severity === "error" ? _("✖ Fault") : _("▲ Warning")),
        " ",
        prose(sentence(problem.message)),
        " ",
        placeLink(problem),
      ),
    ),
  );
