"""A file's bytes as text, however it was saved."""

import codecs
import re

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span

SAVE_AS_TEXT = "save it as plain text, in UTF-8"
LINE_BREAK = re.compile("\r*\n|[\r\v\f\x85\u2028\u2029]")

_WESTERN = "cp1252"
# What Windows means by "ANSI", in each part of the world.
_CODE_PAGES = {
    _WESTERN: "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese",
    "big5hkscs": "Chinese",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A word or two is little to go on, and would make `Forêt` Polish. So the commonest code page has a head start.
_WESTERN_ODDS = 2.5
_WORD = re.compile(rb"[^\s\xa0]{2,}")


def decode(data: bytes, file: str, report: Report) -> str:
    """Warns where letters were guessed."""
    is_wide = b"\0" in data.rstrip(b"\0")  # as every second byte of UTF-16 is
    if not is_wide and _is_utf_8(data):
        return data.decode()
    if is_wide or data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16)):
        return _decode_unicode(data, _likeliest(data, _UNICODE), file, report)
    # The keys are English in every file, and would outweigh the few words that tell.
    telling_words = b" ".join(word for word in _WORD.findall(data) if not word.isascii())
    code_page = _likeliest(telling_words, tuple(_CODE_PAGES))
    text = data.decode(code_page, "replace")
    if span := _first_guessed_letter(text, file):
        fault = f"this file is not Unicode, and was read as {_CODE_PAGES[code_page]} Windows text"
        report.add(Code.GUESSED_ENCODING, span, fault, "if its letters look wrong, save it as UTF-8")
    return text


def _is_utf_8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _likeliest(data: bytes, encodings: tuple[str, ...]) -> str:
    """Where nothing speaks for any of them, the first."""
    import chardet  # takes a tenth of a second, which most files need not wait for

    usual = encodings[0]
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=encodings,
        no_match_encoding=usual,
        empty_input_encoding=usual,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * (_WESTERN_ODDS if guess["encoding"] == _WESTERN else 1))
    return best["encoding"] or usual


def _decode_unicode(data: bytes, encoding: str, file: str, report: Report) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        fault = f"the file is damaged: it starts as {encoding.removesuffix('-sig').upper()} and then is not"
        report.stop(Code.NOT_TEXT, Span(file, line), fault, SAVE_AS_TEXT)


def _first_guessed_letter(text: str, file: str) -> Span | None:
    """The code pages agree on punctuation, and a comment does not matter."""
    for number, line in enumerate(LINE_BREAK.split(text), 1):
        for column, character in enumerate(line.partition("#")[0], 1):
            if character.isalpha() and not character.isascii():
                return Span(file, number, column, 1, line)
    return None
