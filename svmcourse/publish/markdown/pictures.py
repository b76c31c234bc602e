"""Find the picture that an address means: an attachment, a data URI or a file."""

import base64
import io
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

import PIL.Image

from .blocks import Picture

IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml", "image/webp")


def is_remote(address: str) -> bool:
    """Whether an address lies on the web."""
    return address.lower().startswith(("http:", "https:", "//", "ftp:"))


def local_file(address: str, folder: Path) -> Path | None:
    """The file that a link names, however its spaces, accents and slashes are written."""
    bare = address.partition("#")[0].partition("?")[0]
    for name in (address, unquote(address), unquote(bare)):
        for form in (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))):
            path = folder / form.replace("\\", "/")
            try:
                if path.is_file():
                    return path
            except (OSError, ValueError):  # No file can have that name.
                continue
    return None


def picture_of(data: bytes, alt: str = "") -> Picture | None:
    """A picture in a format that every output takes; None if the data are no picture."""
    if b"<svg" in data[:4096]:
        return Picture(data, "image/svg+xml", alt)
    try:
        image = PIL.Image.open(io.BytesIO(data))
        image.load()
    except (OSError, ValueError):
        return None
    if image.format in ("PNG", "JPEG", "MPO", "GIF"):
        return Picture(data, f"image/{image.format.lower()}".replace("mpo", "jpeg"), alt)
    image.convert("RGBA").save(png := io.BytesIO(), "PNG")
    return Picture(png.getvalue(), "image/png", alt)


def bundled_picture(bundle: Mapping[str, Any], alt: str = "") -> Picture | None:
    """The picture in an output's or an attachment's MIME bundle."""
    for mime in sorted(bundle, key=lambda mime: mime not in IMAGE_TYPES):
        if mime.startswith("image/"):
            text = "".join(bundle[mime])
            return picture_of(text.encode() if "<" in text else _decoded(text), alt)
    return None


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text + "==")
    except ValueError:
        return b""


def linked_picture(
    address: str, alt: str, attachments: Mapping[str, Any], folder: Path
) -> Picture | None:
    """The picture at an address; None if it is missing, unreadable or on the web."""
    scheme, _, rest = address.partition(":")
    if scheme == "attachment":
        bundles = (b for name, b in attachments.items() if unquote(name) == unquote(rest))
        return bundled_picture(next(bundles, {}), alt)
    if scheme == "data":
        head, _, body = rest.partition(",")
        is_base64 = head.endswith("base64")
        return picture_of(_decoded(unquote(body)) if is_base64 else unquote_to_bytes(body), alt)
    path = None if is_remote(address) else local_file(address, folder)
    return picture_of(path.read_bytes(), alt) if path else None
