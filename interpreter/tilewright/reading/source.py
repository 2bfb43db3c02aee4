"""A file's lines, mended so that YAML reads what the writer meant."""

import re
import string
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.decoding import LINE_BREAK, SAVE_AS_TEXT, decode
from tilewright.reading.problems import Report, Span

_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\ufe63\uff0d"
_SPACES = "\t\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_TO_FULL_WIDTH = ord("Ａ") - ord("A")
_FULL_WIDTH = {chr(ord(plain) + _TO_FULL_WIDTH): plain for plain in string.ascii_letters + string.digits}
_MENDS = str.maketrans(dict.fromkeys(_DASHES, "-") | dict.fromkeys(_SPACES, " ") | _FULL_WIDTH)
_TAB_INDENT = re.compile(r"[^\S\t]*\t(?=\s*[^\s#])")
_BULLET = re.compile(r"^( *)•(?= )")
_SHRUNKEN_RULE = re.compile(f"[{_DASHES}][-{_DASHES}]?\\s*")


@dataclass(frozen=True, eq=False)
class Source:
    """A file's lines as written and as mended. Every character keeps its column."""

    file: str
    written: list[str]
    mended: list[str]

    def span(self, line: int, column: int, length: int = 1) -> Span:
        """Line and column count from 0 here, as PyYAML counts them."""
        if line >= len(self.written):
            line = len(self.written) - 1
            column = len(self.written[line])
        return Span(self.file, line + 1, column + 1, length, self.written[line])


def mend(text: str) -> str:
    return text.translate(_MENDS)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def read_source(path: Path, report: Report) -> Source:
    """Raises OSError where the file cannot be read."""
    return make_source(str(path), read_text(path, report), report)


def read_text(path: Path, report: Report) -> str:
    """Raises OSError where the file cannot be read."""
    with path.open("rb") as stream:
        data = stream.read(limits.FILE_BYTES + 1)
    whole_file = Span(str(path))
    if len(data) > limits.FILE_BYTES:
        report.stop(Code.LIMIT, whole_file, "this file is larger than the limit of 2 MB")
    if data.startswith(_DOCUMENT_SIGNATURES):
        report.stop(Code.NOT_TEXT, whole_file, "this is a word processor's document or an archive", SAVE_AS_TEXT)
    return decode(data, str(path), report)


def make_source(file: str, text: str, report: Report) -> Source:
    # Old Windows tools end a file with Ctrl-Z.
    written = LINE_BREAK.split(tidy(text).rstrip("\x1a\x00"))
    if len(written) > 1 and not written[-1]:
        written.pop()
    source = Source(file, written, [_mend_line(line) for line in written])
    errors_before = report.error_count
    for number, line in enumerate(written):
        if control := _CONTROL.search(line):
            fault = f"the control character U+{ord(control[0]):04X} cannot stand in a text file"
            report.stop(Code.NOT_TEXT, source.span(number, control.start()), fault, f"delete it, or {SAVE_AS_TEXT}")
        if tab := _TAB_INDENT.match(line):
            fault = "this line is indented with a tab, and YAML cannot tell how deep that is"
            report.add(Code.TAB_INDENT, source.span(number, tab.end() - 1), fault, "indent with spaces")
    if report.error_count > errors_before:
        report.stop_on_errors()
    return source


def _mend_line(line: str) -> str:
    if _SHRUNKEN_RULE.fullmatch(line):  # what autocorrect makes of `---`
        return "---"
    if line.startswith("```"):  # copied along with an example
        return ""
    return _BULLET.sub(r"\1-", mend(line)).rstrip()
