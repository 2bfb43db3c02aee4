"""Text from a file however it was saved, mended so that YAML reads what the writer meant."""

import codecs
import re
import string
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_SAVE_AS_TEXT = "save it as plain text, in UTF-8"
_LINE_BREAK = re.compile("\r*\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\ufe63\uff0d"
_SPACES = "\t\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_FULL_WIDTH = {chr(ord(plain) + 0xFEE0): plain for plain in string.ascii_letters + string.digits}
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
            line, column = len(self.written) - 1, len(self.written[-1])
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
        report.stop(Code.NOT_TEXT, whole_file, "this is a word processor's document or an archive", _SAVE_AS_TEXT)
    return _decode(data, whole_file, report)


def make_source(file: str, text: str, report: Report) -> Source:
    # Old Windows tools end a file with Ctrl-Z.
    written = _LINE_BREAK.split(tidy(text).rstrip("\x1a\x00"))
    if len(written) > 1 and not written[-1]:
        written.pop()
    source = Source(file, written, [_mend_line(line) for line in written])
    errors_before = report.error_count
    for number, line in enumerate(written):
        if control := _CONTROL.search(line):
            fault = f"the control character U+{ord(control[0]):04X} cannot stand in a text file"
            report.stop(Code.NOT_TEXT, source.span(number, control.start()), fault, f"delete it, or {_SAVE_AS_TEXT}")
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


def _decode(data: bytes, whole_file: Span, report: Report) -> str:
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            fault = f"the file is damaged: it starts as {encoding.upper()} and then is not"
            report.stop(Code.NOT_TEXT, Span(whole_file.file, line), fault, _SAVE_AS_TEXT)
    return _decode_windows(data, whole_file, report)


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data.rstrip(b"\0")[:2000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode_windows(data: bytes, whole_file: Span, report: Report) -> str:
    """Western or Cyrillic "ANSI". Their punctuation agrees, and only Cyrillic has whole words above ASCII."""
    cyrillic = re.search(rb"[\xc0-\xff]{3}", data)
    text = data.decode("cp1251" if cyrillic else "cp1252", "replace")
    for number, line in enumerate(_LINE_BREAK.split(text), 1):
        meaningful = line.partition("#")[0]
        column = next((i for i, c in enumerate(meaningful, 1) if c.isalpha() and not c.isascii()), None)
        if column:
            fault = f"this file is not Unicode, and was read as {'Cyrillic' if cyrillic else 'Western'} Windows text"
            span = Span(whole_file.file, number, column, 1, line)
            report.add(Code.GUESSED_ENCODING, span, fault, "if its letters look wrong, save it as UTF-8")
            break
    return text
