"""Which language is being written, and which one a reader would like."""

import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent

_TAG = re.compile(r"([a-z]{2,3})(?:[-_.@;].*)?")
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_current: ContextVar[str] = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _current.get()


def own_language() -> str:
    """The language of our own sentences: the current one, or English if that has no catalogues."""
    return current_language() if current_language() in translated_languages() else ENGLISH


@contextmanager
def in_language(language: str | None) -> Iterator[None]:
    """`language` is a code from `language_code`. None leaves the language as it is."""
    token = _current.set(language or current_language())
    try:
        yield
    finally:
        _current.reset(token)


def language_code(tag: str) -> str | None:
    """`ru` for `ru`, `ru-RU` or `ru_RU.UTF-8`."""
    found = _TAG.fullmatch(tag.strip().lower())
    return found[1] if found else None


@cache
def translated_languages() -> frozenset[str]:
    return frozenset(file.parent.name for file in FOLDER.glob("*/*.po"))


def preferred(tags: Iterable[str]) -> str:
    """The first that we have catalogues for, if it comes before English. Else the first: a game may have its words."""
    codes = [code for tag in tags if (code := language_code(tag))]
    for code in codes:
        if code == ENGLISH:
            break
        if code in translated_languages():
            return code
    return codes[0] if codes else ENGLISH


def system_language() -> str:
    """By gettext's variables, which Windows seldom has."""
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if not setting and sys.platform == "win32":
        from ctypes import windll

        setting = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return preferred(setting.split(":"))
