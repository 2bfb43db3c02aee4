"""Commands that we suggest, written so that they can be pasted into the user's shell."""

import re
import shlex
import sys
from pathlib import PurePath

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:+-]+")
# PowerShell fills these in between double quotes, and takes the curly ones for quotes too.
_LIVE_IN_POWERSHELL = re.compile('[$`"“”„]')
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def command_line(*words: str | PurePath) -> str:
    """`tilewright` with these arguments. Give a file as a path, so that it is never taken for an option."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(["tilewright", *(quote(_argument(word)) for word in words)])


def _argument(word: str | PurePath) -> str:
    looks_like_an_option = isinstance(word, PurePath) and str(word).startswith("-")
    return f"./{word}" if looks_like_an_option else str(word)


def _quote_for_windows(word: str) -> str:
    """For both PowerShell and cmd, or where they differ, PowerShell. `list2cmdline` minds only spaces."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if _LIVE_IN_POWERSHELL.search(word):
        return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
