"""names.yaml, which says what JCloisterZone's names are in ours, and explains its own layout."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

Table = dict[str, Any]


@cache
def names() -> Table:
    """Every value in it is text."""
    text = Path(__file__).with_name("names.yaml").read_text(encoding="utf-8")
    table: Table = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return table
