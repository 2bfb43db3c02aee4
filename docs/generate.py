"""Writes the pages that come from the code's own tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tilewright.language import builtins, schema, styles, translations
from tilewright.language.properties import Property
from tilewright.reading.catalogue import Code
from tilewright.records import reader
from tilewright.tileset import art, loader

NOTE = "<!-- Written by docs/generate.py. -->"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def builtins_page() -> list[str]:
    parts = [
        "# Built-ins",
        "`[T]` is a list of any one type, and `?` marks a value that may be none. A *place* is a bag, hand, row, "
        "player, feature, square or point, or the box. [The language](language.md#formulas) has the other forms.",
    ]
    for topic, declared in {**builtins.TOPICS, "Operators": builtins.OPERATORS}.items():
        rows = [
            (f"`{form}`", result, each.says) for each in declared for form, result in [each.signature.split(" -> ")]
        ]
        parts += [f"## {topic}", table(("Name", "Gives", "Meaning"), rows)]
    icons = ", ".join(f"`{name}`" for name in art.builtin_icons())
    return [*parts, "## Icons", f"For a tile set's [pictures](pictures.md#colours-icons-and-styles): {icons}."]


def key_rows(section: schema.Section) -> list[tuple[str, str, str]]:
    rows = []
    for field in section.fields:
        options = f" One of {', '.join(f'`{option}`' for option in field.options)}." if field.options else ""
        default = f"`{field.default}`" if field.default else "" if field.optional else "required"
        rows.append((f"`{field.name}`", field.says + options, default))
    rows += [(f"`{inner.name}`", inner.says, "") for inner in section.tables]
    relations = schema.RELATIONS if section.ordered else ()
    return rows + [(f"`{word}`", f"Puts it just {word} the {section.noun} of that name.", "") for word in relations]


def keys_page() -> list[str]:
    def plain(keys: dict[str, str]) -> str:
        return table(("Key", "Meaning"), ((f"`{key}`", says) for key, says in keys.items()))

    heads = "Key", "Meaning", "Default"
    settings = [(f"`{setting.name}`", *key_rows(setting)[0][1:]) for setting in schema.GAME_SETTINGS]
    parts = ["# Keys", "## A rulebook", plain(schema.TOP_KEYS), "### `game`", table(heads, settings)]
    for section in schema.SECTIONS:
        parts += [f"### Each of `{section.name}`", table(heads, key_rows(section))]
    parts += ["### Properties", table(("Name", "Meaning"), ((f"`{p.label}`", p.value) for p in Property))]
    parts += ["## A tile set", plain(loader.KEYS)]
    parts += ["## A style", plain(styles.KEYS)]
    parts += ["## A translation", plain(translations.KEYS), "### A noun", plain(translations.NOUN_KEYS)]
    return [*parts, "## A record", plain(reader.KEYS), "### `expect`", plain(reader.EXPECTED)]


def diagnostics_page() -> list[str]:
    rows = ((f"`{code.label}`", code.severity, code.meaning) for code in Code)
    return ["# Diagnostics", table(("Code", "Severity", "Meaning"), rows)]


def pages() -> dict[str, str]:
    made = {"builtins.md": builtins_page(), "keys.md": keys_page(), "diagnostics.md": diagnostics_page()}
    return {name: "\n\n".join([NOTE, *parts]) + "\n" for name, parts in made.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8")
