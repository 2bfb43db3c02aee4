"""Web pages from the templates. Jinja escapes all that goes into them."""

import base64

from tilewright.reading.problems import printable
from tilewright.translation import Catalogue
from tilewright.translation.current import own_language

_WORDS = Catalogue("verdicts")


def render_page(template: str, **values: object) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals.update(_=_WORDS.gettext, ngettext=_WORDS.ngettext, language=own_language())
    return "".join(printable(line) + "\n" for line in environment.get_template(template).render(values).splitlines())


def data_address(text: str, media_type: str = "image/svg+xml") -> str:
    """In an `img`, nothing in a picture can run or be fetched."""
    return f"data:{media_type};base64,{base64.b64encode(text.encode(errors='replace')).decode()}"
