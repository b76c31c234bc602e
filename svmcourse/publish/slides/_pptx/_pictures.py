"""Pictures as the upright bitmaps that a slide needs."""

import io
from dataclasses import dataclass

import PIL.ExifTags
import PIL.Image
import PIL.ImageOps

from ...markdown.blocks import Picture


@dataclass
class Image:
    """A bitmap and its width over its height."""

    data: bytes
    aspect: float
    alt: str


def image_of(picture: Picture) -> Image:
    """The bitmap of a picture. An SVG is drawn by the browser."""
    data = picture.data
    if picture.mime == "image/svg+xml":
        from ..._browser import launch

        with launch() as browser, browser.new_context(device_scale_factor=2) as context:
            page = context.new_page()
            page.set_content(f'<img width="900" src="{picture.uri}">')
            data = page.locator("img").screenshot(omit_background=True)
    bitmap: PIL.Image.Image = PIL.Image.open(io.BytesIO(data))
    if bitmap.getexif().get(PIL.ExifTags.Base.Orientation, 1) != 1:  # which a slide would ignore
        upright, kind = io.BytesIO(), "PNG" if bitmap.format == "PNG" else "JPEG"
        bitmap = PIL.ImageOps.exif_transpose(bitmap)
        bitmap.save(upright, kind, quality=95)
        data = upright.getvalue()
    return Image(data, bitmap.width / bitmap.height, picture.alt)
