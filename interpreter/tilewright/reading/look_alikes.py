"""Cyrillic and Greek letters that look like Latin ones, which a keyboard with two layouts slips into a word."""

import re
import unicodedata

# In lower case, since names are compared in it. Some look alike only as capitals.
_LOOK_ALIKES = {
    "a": "аα",
    "b": "вβ",
    "c": "с",
    "e": "еε",
    "h": "нһη",
    "i": "іι",
    "j": "ј",
    "k": "кκ",
    "m": "мμ",
    "n": "ν",
    "o": "оο",
    "p": "рρ",
    "s": "ѕ",
    "t": "тτ",
    "x": "хχ",
    "y": "уυ",
    "z": "ζ",
    "ë": "ё",
    "ï": "ї",
}
_TO_LATIN = str.maketrans(
    {other: latin for latin, others in _LOOK_ALIKES.items() for other in others}
    | {other.upper(): latin.upper() for latin, others in _LOOK_ALIKES.items() for other in others}
)
_LETTERS = re.compile(r"[^\W\d_]+")


def in_latin(text: str) -> str:
    """Equal for texts that look alike."""
    return text.translate(_TO_LATIN)


def odd_letters(written: str, meant: str) -> str:
    """Names the letters in which two words that look alike differ."""
    pairs = zip(filter(str.isalpha, written), filter(str.isalpha, meant), strict=False)
    odd = [(own, other) for own, other in dict.fromkeys(pairs) if own.casefold() != other.casefold()]
    return ", and ".join(
        f"`{own}` is a {_script(own)} letter that looks like the {_script(other)} `{other}`" for own, other in odd
    )


def mixed_word_mend(text: str) -> str:
    """Advice on the first word that is Latin but for some look-alikes, if there is one."""
    for word in _LETTERS.findall(text):
        latin = in_latin(word)
        if latin != word and latin.isascii() and any(map(str.isascii, word)):
            return f"{odd_letters(word, latin)}; did you mean `{latin}`?"
    return ""


def _script(letter: str) -> str:
    return unicodedata.name(letter, "other").split()[0].capitalize()
