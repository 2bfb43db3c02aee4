"""The catalogues. A `.po` file is read as it stands, so nothing has to be built."""

import gettext
import io
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from tilewright.translation.current import ENGLISH, FOLDER, own_language
from tilewright.translation.formatting import fill

if TYPE_CHECKING:
    from babel.messages import Catalog

DOMAINS = ("sheets", "play", "verdicts", "studio-play", "studio-design")

_CONTEXT_MARK = "\x04"  # as in gettext
_PLURALS_REPEAT_AFTER = 200


@dataclass(frozen=True)
class Catalogue:
    """One area's messages, in the language that is current at each call. What it lacks stays in English."""

    domain: str

    def gettext(self, message: str, /, **values: object) -> str:
        return fill(_translations(own_language(), self.domain).gettext(message), values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """For English that has several meanings."""
        return fill(_translations(own_language(), self.domain).pgettext(context, message), values)

    def ngettext(self, one: str, many: str, n: float, /, **values: object) -> str:
        """`n` chooses the form, and fills `{n}` unless another `n` is given."""
        message = _translations(own_language(), self.domain).ngettext(one, many, _counting_as(n))
        return fill(message, {"n": n, **values})

    def npgettext(self, context: str, one: str, many: str, n: float, /, **values: object) -> str:
        message = _translations(own_language(), self.domain).npgettext(context, one, many, _counting_as(n))
        return fill(message, {"n": n, **values})


def N_(message: str) -> str:
    """Marks a message in a table, which is translated where it is used."""
    return message


def _counting_as(n: float) -> int:
    """gettext knows only whole numbers. A fraction takes the form of 2, which is right for English and Russian."""
    return abs(n) if isinstance(n, int) else 2


def read_catalogue(language: str, domain: str) -> "Catalog":
    from babel.messages import Catalog
    from babel.messages.pofile import read_po

    path = FOLDER / language / f"{domain}.po"
    if not path.exists():
        return Catalog(language, domain, fuzzy=False)
    return read_po(io.StringIO(path.read_text(encoding="utf-8-sig")), language, domain)


@cache
def _translations(language: str, domain: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, read_catalogue(language, domain))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def for_a_page(language: str, domain: str) -> dict[str, object]:
    """For JavaScript: the forms of each message, and which form each number takes."""
    if language == ENGLISH:
        return {"messages": {}, "forms": []}
    catalogue = read_catalogue(language, domain)
    messages = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
        if english and all(forms) and not message.fuzzy:
            messages[f"{message.context}{_CONTEXT_MARK}{english}" if message.context else english] = forms
    form_of = gettext.c2py(catalogue.plural_expr)
    return {"messages": messages, "forms": [form_of(n) for n in range(_PLURALS_REPEAT_AFTER)]}
