"""The files that translate a game: `NAME.ru.yaml`, beside `NAME.yaml` or in a folder `translations` there."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright.language.syntax import GAP
from tilewright.language.vocabulary import Gap, Sentence, Vocabulary, formulas_in, sentence_key
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import TRANSLATION, YAML_ENDINGS, Document, Library, common_keys
from tilewright.reading.nodes import Node, Pairs, Text, loose_text
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.shapes import as_fields, as_option, as_pairs, as_text, as_texts, is_empty, split
from tilewright.reading.words import fold, listed
from tilewright.reading.yaml_faults import check_number_sign
from tilewright.translation import current_language
from tilewright.translation.grammar import CASES, GENDERS, MANY, Noun, is_a_form

FOLDER = "translations"
KEYS = {
    **common_keys(TRANSLATION),
    "says": "A note on who translated it, for the foot of a card.",
    "nouns": "Terrains, symbols, pieces and their groups, each with its forms.",
    "names": "What players call actions, choices, piles, counters and parameters.",
    "sentences": "Each sentence of the rulebook as it is written there, and its translation.",
}
NOUN_KEYS = {
    "one": f"The singular, in these cases as far as the language has them: {', '.join(CASES)}.",
    "many": "The plural, likewise.",
    "gender": "`plural` is for a noun that has no singular.",
    "counted": "Its form after each kind of number, such as 1, 2 and 5, if those do not follow from the cases.",
}

_FORMULA_AND_FORM = re.compile(r"(.*?)(?::([^:\"]*))?", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Translations:
    """`files` are a game's rulebooks and tile sets, of which the later prevail. The rest is for a `Library`."""

    files: tuple[Path, ...] = ()
    drafts: Mapping[str, str] = field(default_factory=dict)
    fence: Path | None = None
    _read: dict[str, Vocabulary] = field(default_factory=dict)

    def vocabulary(self) -> Vocabulary:
        """In the current language. A faulty line is left out, so that a translation never stops a game."""
        language = current_language()
        if language not in self._read:
            self._read[language] = self._merged(language)
        return self._read[language]

    def _merged(self, language: str) -> Vocabulary:
        merged = Vocabulary()
        for path in (path for file in self.files for path in _places(file, language)):
            if not os.path.isfile(path) and not (self.drafts and os.path.realpath(path) in self.drafts):  # noqa: PTH113
                continue
            library = Library(Report(), self.drafts, self.fence)
            with suppress(TilewrightError):
                name = replace(loose_text(str(path), path.name), value=path.name)
                read_into(merged, library.open(name, path.parent, (TRANSLATION,)), library.report)
            merged.problems += tuple(replace(each, severity="warning") for each in library.report.problems)
        return merged


def _places(file: Path, language: str) -> Iterator[Path]:
    for folder in (file.parent / FOLDER, file.parent):
        yield from (folder / f"{file.stem}.{language}{ending}" for ending in YAML_ENDINGS)


def originals(translation: Path) -> Iterator[Path]:
    """Where the file that it translates may be."""
    folder = translation.absolute().parent
    for each in (translation.parent, *([folder.parent] if folder.name == FOLDER else [])):
        yield from (each / f"{Path(translation.stem).stem}{ending}" for ending in YAML_ENDINGS)


def read_into(vocabulary: Vocabulary, document: Document, report: Report) -> dict[str, list[Text]]:
    """Gives the keys of each section. An entry with nothing in it is one that has not been translated yet."""
    fields = as_fields(document.root, "a translation", KEYS, report)
    tables = {
        key: as_pairs(fields[key], f"`{key}`", report, sentence_key if key == "sentences" else fold)
        for key in ("nouns", "names", "sentences")
        if key in fields
    }
    if "says" in fields and (note := _words(fields["says"], "`says`", report)):
        vocabulary.notes = tuple(dict.fromkeys((*vocabulary.notes, note)))
    for key, value in tables.get("nouns", ()):
        if noun := _noun(value, report):
            vocabulary.nouns[fold(key.value)] = noun
    for key, value in tables.get("names", ()):
        if name := _words(value, "a name", report):
            vocabulary.names[fold(key.value)] = name
    for key, value in tables.get("sentences", ()):
        if sentence := _sentence(key, value, report):
            vocabulary.sentences[sentence_key(key.value)] = sentence
    return {section: [key for key, _ in pairs] for section, pairs in tables.items()}


def _words(node: Node, what: str, report: Report) -> str:
    text = None if is_empty(node) else as_text(node, what, report)
    if text is None:
        return ""
    check_number_sign(text, report)
    if len(text.value) > limits.LETTERS_IN_A_TRANSLATION:
        fault = f"this is longer than the limit of {limits.LETTERS_IN_A_TRANSLATION:,} letters"
        report.add(Code.LIMIT, text.span, fault)
        return ""
    # Reading has made a hyphen of each dash, as formulas need.
    return sentence_key(re.sub("-", lambda dash: text.span_of(*dash.span()).text.strip() or "-", text.value))


def _noun(node: Node, report: Report) -> Noun | None:
    fields = as_fields(node, "a noun", NOUN_KEYS, report) if isinstance(node, Pairs) else {"one": node}
    one, many, counted = (_forms(fields.get(key), key, report) for key in ("one", "many", "counted"))
    has_gender = "gender" in fields and not is_empty(fields["gender"])
    gender = as_option(fields["gender"], "`gender`", GENDERS, report) if has_gender else None
    if many and not one:
        report.add(Code.MISSING_KEY, node.span, "this noun lacks `one`", "with no singular, give it the plural forms")
    return Noun(one, many or one, gender or GENDERS[0], counted) if one else None


def _forms(node: Node | None, key: str, report: Report) -> tuple[str, ...]:
    texts: Iterable[Text] = as_texts(node, f"`{key}`", report) if node else ()
    forms = tuple(_words(part, f"`{key}`", report) for text in texts for part in split(text, ","))
    if node and len(forms) > len(CASES):
        report.add(Code.BAD_VALUE, node.span, f"`{key}` has {len(forms)} forms", f"the cases are {listed(CASES)}")
        return ()
    return forms if all(forms) else ()


def _sentence(original: Text, node: Node, report: Report) -> Sentence:
    errors = report.error_count
    words = _words(node, "a translation", report)
    formulas = formulas_in(original.value)
    parts: list[str | Gap] = []
    for position, part in enumerate(GAP.split(words) if words else ()):
        found = _FORMULA_AND_FORM.fullmatch(part)
        assert found is not None
        formula = formulas_in(f"{{{found[1]}}}")
        form = (found[2] or "").strip()
        if position % 2 == 0:
            parts.append(part)
        elif formula[0] not in formulas:
            mend = "a translation has the formulas of its original, and no others"
            report.add(Code.BAD_VALUE, node.span, f"the original has no `{{{found[1]}}}`", mend)
        elif not is_a_form(form):
            mend = f"choose from {listed([*CASES, MANY], 'or')}, or after a number write its words as `one|few|many`"
            report.add(Code.BAD_VALUE, node.span, f"there is no form `{form}`", mend)
        else:
            parts.append(Gap(formulas.index(formula[0]), form))
    used = {formulas[part.formula] for part in parts if isinstance(part, Gap)}
    lost = [written for written, each in zip(GAP.findall(original.value), formulas, strict=True) if each not in used]
    if words and lost and report.error_count == errors:
        report.add(Code.BAD_VALUE, node.span, f"this leaves out `{{{lost[0]}}}`", "players would not be told its value")
    return tuple(parts) if report.error_count == errors else ()
