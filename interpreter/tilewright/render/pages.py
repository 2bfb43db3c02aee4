"""Web pages from the templates. Jinja escapes all that goes into them."""

from tilewright.reading.problems import printable


def render_page(template: str, **values: object) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return "".join(printable(line) + "\n" for line in environment.get_template(template).render(values).splitlines())
