"""The quotation marks of several languages, any of which may stand round a text."""

import re

_QUOTATIONS = (
    '["“”„][^"“”„]*["“”„]',
    "«[^»\n]*»",
    "»[^«»\n]*[«»]",
    "‹[^›\n]*›",
    "「[^」\n]*」",
    "『[^』\n]*』",
)
QUOTATION_MARKS = '"“”„«»‹›「」『』'
PADDED_MARKS = "«‹"  # French sets a space inside them

_QUOTATION_OR_COMMENT = re.compile("|".join([*_QUOTATIONS, "#[^\n]*"]))


def code_only(written: str) -> str:
    """With comments blanked, and each text emptied between straight quotes. Every character keeps its place."""
    return _QUOTATION_OR_COMMENT.sub(_blanked, written)


def _blanked(found: re.Match[str]) -> str:
    blank = " " * len(found[0])
    return blank if found[0].startswith("#") else f'"{blank[1:-1]}"'
