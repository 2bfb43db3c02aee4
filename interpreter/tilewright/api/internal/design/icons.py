"""A picture from the user, made into an icon. It is drawn afresh, so nothing but its pixels is kept."""

from io import BytesIO

from PIL import Image, ImageOps

from tilewright.api.errors import ArgumentError
from tilewright.reading import limits
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext

_SIDE = 256


def as_icon(data: bytes) -> bytes:
    """From a PNG, to a square one with a clear margin."""
    try:
        with Image.open(BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > limits.ICON_PIXELS:
                raise ValueError
            square = ImageOps.pad(image.convert("RGBA"), (_SIDE, _SIDE), color=(0, 0, 0, 0))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ArgumentError("picture", _("That picture cannot be read, or is too large.")) from None
    saved = BytesIO()
    Image.frombytes("RGBA", square.size, square.tobytes()).save(saved, "PNG")
    return saved.getvalue()
