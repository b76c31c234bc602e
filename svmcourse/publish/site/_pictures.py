"""The pictures of a page, as files."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from PIL import Image

from .._templates import macros
from ..markdown.blocks import Picture

FRAGMENTS = macros("site/fragments.html")
_LOSSLESS_BYTES = 90_000


@dataclass(frozen=True)
class Pictures:
    """Where a page's pictures are written, and how the page refers to that folder."""

    folder: Path
    address: str
    cache: Path

    def save(self, picture: Picture) -> str:
        """Write a picture and return its address."""
        content, mime = picture.data, picture.mime
        suffix = {"image/png": "webp", "image/svg+xml": "svg"}.get(mime, mime.split("/")[1])
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
        if suffix == "webp":
            content = self._compressed(content, self.cache / name)
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)
        return f"{self.address}/{name}"

    @staticmethod
    def _compressed(png: bytes, cached: Path) -> bytes:
        """Line drawings stay exact; a picture too rich for that is compressed slightly."""
        if not cached.exists():
            image, stream = Image.open(io.BytesIO(png)), io.BytesIO()
            image.save(stream, "webp", lossless=True, quality=40, method=2)
            if stream.tell() > _LOSSLESS_BYTES:
                lossy = io.BytesIO()
                image.save(lossy, "webp", quality=90)
                stream = min(stream, lossy, key=io.BytesIO.tell)
            cached.parent.mkdir(parents=True, exist_ok=True)
            partial = cached.with_suffix(f".{id(stream)}")
            partial.write_bytes(stream.getvalue())
            partial.replace(cached)
        return cached.read_bytes()

    def tag(self, picture: Picture) -> Markup:
        """A picture that links to itself at full size."""
        return Markup(FRAGMENTS.picture(picture, self.save(picture)))
