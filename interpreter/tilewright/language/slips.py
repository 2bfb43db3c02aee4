"""Habits from arithmetic and from other languages that the grammar would misread, or refuse for the wrong reason."""

import re
from typing import NamedTuple

from tilewright.reading.catalogue import Code
from tilewright.reading.numbers import percentage_mend

_MEANT = {
    "=>": ">=",
    "⇒": ">=",
    "⩾": ">=",
    "≧": ">=",
    "=<": "<=",
    "⇐": "<=",
    "⩽": "<=",
    "≦": "<=",
    "=!": "!=",
    "<>": "!=",
    "><": "!=",
    "=/=": "!=",
    "!==": "!=",
    "~=": "!=",
    "===": "==",
    # With a space in the middle.
    ">=": ">=",
    "<=": "<=",
    "!=": "!=",
    "==": "==",
}
_OPERATOR = re.compile(
    r"""(?<![-+<>=!]) (?:
        === | !== | =/= | ~= | <> | >< | [⇒⩾≧⇐⩽≦]
      | =\ *[<>] | =!(?=\ ) | [<>!=]\ +=
    )""",
    re.VERBOSE,
)
_PERCENT_SIGN = re.compile(r"(?P<amount>\b\w+|[)\]])(?P<gap> ?)[%％]")
_NO_VALUE = re.compile(r" *(?:$|[^\w (\[+-]|(?:of|for|if|else|and|or|in|times|from|to)\b)", re.IGNORECASE)


class Slip(NamedTuple):
    code: Code
    start: int
    end: int
    fault: str
    mend: str


def find_slip(code: str) -> Slip | None:
    """`code` has its texts and comments blanked."""
    if operator := _OPERATOR.search(code):
        meant = _MEANT[operator[0].replace(" ", "")]
        return Slip(Code.SYNTAX, *operator.span(), f"`{operator[0]}` is not an operator", f"write `{meant}`")
    for found in _PERCENT_SIGN.finditer(code):
        if _is_percentage(found, code[found.end() :].replace("\n", " ")):
            fault = f"`{found[0]}` looks like a percentage, but `%` gives the remainder of a division"
            mend = percentage_mend(found["amount"].strip(")]") or "N") + "; for a remainder, write `a % b`"
            return Slip(Code.PERCENTAGE, *found.span(), fault, mend)
    return None


def _is_percentage(found: re.Match[str], after: str) -> bool:
    follows_number = found["amount"][:1].isdigit()
    is_attached = not found["gap"]
    if not follows_number and not is_attached:  # `a % ...`
        return False
    if _NO_VALUE.match(after) or re.match(r" *[-+] ", after):  # `50%`, `50 % of`, `share% + 1`
        return True
    return follows_number and is_attached and bool(re.match(r" *[-+]| +[^0-9 ]", after))  # `50%+1`, `50% points`
