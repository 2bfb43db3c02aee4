"""A file for a translator to fill in."""

from dataclasses import dataclass, field
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name
from tilewright.api.languages import in_language
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.language.translating import starting_file, words_of
from tilewright.reading.documents import YAML_ENDINGS
from tilewright.reading.writing import write_whole


@dataclass(frozen=True)
class ToTranslate(Result):
    """`nouns`, `names` and `sentences` have no translation yet. `text` is a file with a place for each."""

    file: str | None
    nouns: tuple[str, ...]
    names: tuple[str, ...]
    sentences: tuple[str, ...] = field(repr=False)
    text: str = field(repr=False)

    def _fields(self) -> Row:
        return {key: getattr(self, key) for key in ("file", "nouns", "names", "sentences", "text")}

    def _lines(self) -> list[str]:
        return [f"Wrote {self.file}."] if self.file else self.text.splitlines()


@public_errors()
def translate(rules: AnyRules, file: Name | None = None, *, language: str, overwrite: bool = False) -> ToTranslate:
    """What the rules have not yet got in that language. `file` is to be `NAME.ru.yaml`, beside `NAME.yaml`."""
    path: Path | None = None if file is None else arguments.file_ending_in("file", file, YAML_ENDINGS)
    subject = subject_of(rules, None)
    with in_language(language):
        vocabulary = subject.program.vocabulary
    words = words_of(subject.stack, subject.library).lacking_in(vocabulary)
    text = starting_file(subject.program.origin.title, words)
    if path:
        write_whole(path, text, overwrite=overwrite)
    lacking = tuple(words.nouns), tuple(words.names), tuple(words.sentences)
    return ToTranslate(str(path) if path else None, *lacking, text, problems=vocabulary.problems)
