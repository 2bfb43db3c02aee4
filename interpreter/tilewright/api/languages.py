"""The language of all that a player reads."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec, TypeVar

from tilewright import translation
from tilewright.api.errors import ArgumentError
from tilewright.translation.current import language_code, system_language

SYSTEM = "system"

P = ParamSpec("P")
T = TypeVar("T")


def in_language(language: str | None) -> AbstractContextManager[None]:
    """Within `with in_language("ru"):`, results are worded in that language, and stay so afterwards.

    `"system"` is this computer's language, and None changes nothing. What has no translation stays in English.
    """
    if language is None:
        return translation.in_language(None)
    code = system_language() if language == SYSTEM else language_code(str(language))
    if code is None:
        raise ArgumentError("language", f"`{language}` is not a language's code, such as `en` or `ru`")
    return translation.in_language(code)


def takes_language(operation: Callable[P, T]) -> Callable[P, T]:
    """Runs an operation in the language that its keyword `language` names."""

    @wraps(operation)
    def run(*values: P.args, **named: P.kwargs) -> T:
        language = named.get("language")
        with in_language(None if language is None else str(language)):
            return operation(*values, **named)

    return run
