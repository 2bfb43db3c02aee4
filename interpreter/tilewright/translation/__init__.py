"""Our own words in the reader's language. Each language has a folder here, with a gettext catalogue for each area.

A game's words are not here, but in files beside its rulebook. Babel is imported only for a language other than English.
"""

from tilewright.translation.catalogues import N_, Catalogue
from tilewright.translation.current import ENGLISH, current_language, in_language
from tilewright.translation.formatting import fill, listed, number, short_number

__all__ = ["ENGLISH", "N_", "Catalogue", "current_language", "fill", "in_language", "listed", "number", "short_number"]
