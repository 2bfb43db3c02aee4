"""Building the Lark parsers, and feeding them text in any letter case."""

from functools import lru_cache
from importlib.resources import files

from lark import Lark, Token, Tree, lexer

from tilewright.reading.words import NAME_PATTERN

_TREES_KEPT = 2048


def build_parser(package: str, file: str, starts: list[str], *, strict: bool = False) -> Lark:
    """Lark's cache stays off: it unpickles a file from the shared temporary folder."""
    grammar = files(package).joinpath(file).read_text(encoding="utf-8") + f"\nNAME: /{NAME_PATTERN}/\n"
    # Where interegular is installed, Lark spends a fifth of a second comparing terminals. Once, in a test, will do.
    compares = vars(lexer).get("has_interegular", False)
    vars(lexer)["has_interegular"] = compares and strict
    try:
        return Lark(
            grammar, parser="lalr", start=starts, propagate_positions=True, maybe_placeholders=False, strict=strict
        )
    finally:
        vars(lexer)["has_interegular"] = compares


def lowered(text: str) -> str:
    """In lower case, with every character in its place."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(c.lower() if len(c.lower()) == 1 else c for c in text)


@lru_cache(maxsize=_TREES_KEPT)
def parsed(parser: Lark, text: str, start: str | None = None) -> Tree[Token]:
    """Do not change the tree. It is kept, since the studio reads the base game again at every pause in typing."""
    return parser.parse(text, start=start)
