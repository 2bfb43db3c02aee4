"""Translation, for the front ends."""

from tilewright.translation import N_, Catalogue, current_language, in_language, listed, number
from tilewright.translation.catalogues import DOMAINS, for_a_page
from tilewright.translation.current import own_language, preferred

__all__ = ["N_", "Catalogue", "current_language", "in_language", "listed", "number", "page_words", "preferred"]


def page_words() -> dict[str, object]:
    """The catalogues of the studio's page, in the current language."""
    language = own_language()
    domains = (domain for domain in DOMAINS if domain.startswith("studio"))
    return {"language": language, "catalogues": {domain: for_a_page(language, domain) for domain in domains}}
