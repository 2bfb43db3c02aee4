"""How the pytest plugin tells a record from other files."""

from tilewright.records.files import looks_like_a_record

__all__ = ["looks_like_a_record"]
