"""Brings the catalogues up to date with the source: `python -m tilewright.translation.update LANGUAGE [DOMAIN...]`.

A file of Python names its domain by `Catalogue("play")`, and one of JavaScript by `catalogue("studio-play")`.
The templates' words are the verdicts'.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po

from tilewright.translation.catalogues import DOMAINS, read_catalogue
from tilewright.translation.current import FOLDER
from tilewright.translation.formatting import PLACEHOLDER

PACKAGE = FOLDER.parent

_DOMAIN = re.compile(r'\b[Cc]atalogue\("([a-z-]+)"\)')
_MARKED = re.compile(r"\b(N?_|n?p?gettext)\(\s*[\"'`]")
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_OPTIONS = {"template_string": True, "silent": "false"}
_TABLE = "Phrase"


def sources() -> Iterator[tuple[str, Path, str]]:
    """Each file with marked words: its domain, its path and its text."""
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix not in _METHODS or path.parent == FOLDER or path.name in ("codemirror.js", "words.js"):
            continue
        text = path.read_text(encoding="utf-8")
        if _MARKED.search(text) or _DOMAIN.search(text):
            domains = {"verdicts"} if path.suffix == ".html" else set(_DOMAIN.findall(text))
            if len(domains) != 1 or not domains <= set(DOMAINS):
                raise ValueError(f"{path} has marked words, so it must name one of the catalogues {DOMAINS}")
            yield domains.pop(), path, text


def extracted() -> dict[str, Catalog]:
    found = {domain: Catalog(domain=domain) for domain in DOMAINS}
    for domain, path, text in sources():
        place = [(path.relative_to(PACKAGE).as_posix(), 0)]
        for context, message in [*_marked(text, path.suffix), *(_table(text) if path.suffix == ".py" else ())]:
            found[domain].add(message, locations=place, context=context)
    return found


def _marked(source: str, ending: str) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """Babel overlooks a call within a call, or within an f-string. So in code it is given each call by itself."""
    is_template = ending == ".html"
    for start in [0] if is_template else [call.start() for call in _MARKED.finditer(source)]:
        found = extract(_METHODS[ending], io.BytesIO(source[start:].encode()), DEFAULT_KEYWORDS, options=_OPTIONS)
        for _, message, _, context in islice(found, None if is_template else 1):
            yield context, message


def _table(source: str) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """The members of an enumeration of phrases, each with its name as its context."""
    for table in ast.parse(source).body:
        if isinstance(table, ast.ClassDef) and table.name == _TABLE:
            for line in table.body:
                if isinstance(line, ast.Assign):
                    yield ast.unparse(line.targets[0]), ast.literal_eval(line.value)


def faults(language: str, wanted: Catalog) -> Iterator[str]:
    catalogue = read_catalogue(language, wanted.domain or "")
    for message in wanted:
        if message.id and (fault := _fault(message, catalogue.get(message.id, message.context))):
            yield f"{language}/{wanted.domain}.po: {fault}: {message.id!r}"


def _fault(message: Message, found: Message | None) -> str | None:
    if found is None or found.fuzzy or _forms(found.id) != _forms(message.id) or not all(_forms(found.string)):
        return "no translation"
    # A form that serves 1 may also serve 21, so each form needs all that the English plural has.
    needed = _names(_forms(message.id)[-1])
    allowed = needed.union(*map(_names, _forms(message.id)), {"n"} if message.pluralizable else ())
    return None if all(needed <= _names(form) <= allowed for form in _forms(found.string)) else "other placeholders"


def _forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(words) if isinstance(words, tuple | list) else [words or ""]


def _names(template: str) -> set[str]:
    return {found[1] for found in PLACEHOLDER.finditer(template)}


def save(language: str, catalogue: Catalog) -> None:
    """With no dates or line numbers, so that a file changes only when its words do."""
    for message in catalogue:
        message.flags &= {"fuzzy"}
    written = io.BytesIO()
    write_po(written, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    fields = [f"Language: {language}", "Content-Type: text/plain; charset=utf-8"]
    fields.append(f"Plural-Forms: {catalogue.plural_forms}")
    header = 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields)
    path = FOLDER / language / f"{catalogue.domain}.po"
    path.parent.mkdir(exist_ok=True)
    text = f"{catalogue.header_comment}\n{header}\n{written.getvalue().decode()}"
    path.write_text(text.strip() + "\n", encoding="utf-8", newline="\n")


def update(language: str, wanted: Catalog) -> Catalog:
    """New messages come in empty, and those that are no longer used go."""
    catalogue = read_catalogue(language, wanted.domain or "")
    comment = catalogue.header_comment if (FOLDER / language / f"{wanted.domain}.po").exists() else ""
    catalogue.update(wanted, no_fuzzy_matching=True)
    catalogue.header_comment = comment
    return catalogue


def main(language: str, *domains: str) -> None:
    for domain, wanted in extracted().items():
        if domain in (domains or DOMAINS):
            save(language, update(language, wanted))
            for fault in faults(language, wanted):
                print(fault)


if __name__ == "__main__":
    main(*sys.argv[1:])
