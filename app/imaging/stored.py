"""Making smaller pictures from a stored WebP: scaled down, or cropped square."""

from io import BytesIO

from PIL import Image

from app.imaging.opening import Largest, opened

# A stored picture may have come in a campaign's file, which allows this much.
_LARGEST = Largest(4_096, 17)


def decoded(data: bytes) -> Image.Image:
    with opened(BytesIO(data), _LARGEST) as picture:
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def webp(picture: Image.Image, lossless: bool = False) -> bytes:
    # Without loss, `quality` is the effort, and more of it takes seconds to save a tenth.
    picture.save(data := BytesIO(), "WEBP", lossless=lossless, quality=20 if lossless else 82, method=2)
    return data.getvalue()


def fitted(picture: Image.Image, side: int) -> Image.Image:
    """At most `side` pixels each way. Each pixel is the mean of those that it covers, and of no others."""
    if (scale := side / max(picture.size)) >= 1:
        return picture
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return picture.resize(size, Image.Resampling.BOX)


def cropped(picture: Image.Image, side: int, x: float, y: float, size: float) -> Image.Image:
    """A square of `size` times the shorter side. `x` and `y` go from 0 at the left and top to 1 at the far edges."""
    length = size * min(picture.size)
    left, top = x * (picture.width - length), y * (picture.height - length)
    box = left, top, min(left + length, picture.width), min(top + length, picture.height)
    return picture.resize((side, side), Image.Resampling.BICUBIC, box)
