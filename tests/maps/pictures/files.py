"""Small pictures and Universal VTT maps."""

import json
from base64 import b64encode
from io import BytesIO

import numpy as np
from PIL import Image

from app.imaging.opening import Largest

LARGEST = Largest(16_000, 150)


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def halves(size=(600, 400)):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image


def noise(size, seed):
    return np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), np.uint8)


def pixels(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB")).astype(int)


def points(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def uvtt(origin=(0, 0), size=(6, 4), square=100, **fields):
    resolution = {"map_origin": points(*origin)[0], "map_size": points(*size)[0], "pixels_per_grid": square}
    if "image" not in fields:
        fields["image"] = b64encode(saved(halves())).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, **fields}).encode()


def pages(kind, *colours):
    first, *rest = (Image.new("RGB", (120, 80), colour) for colour in colours)
    return saved(first, kind, save_all=True, append_images=rest)


def pdf(drawing, width=612, height=792):
    """One page, drawn by PDF's own operators. Readers rebuild the table of objects that it lacks."""
    return b"""%%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R>> endobj
4 0 obj <</Length %d>> stream
%b
endstream endobj
trailer <</Root 1 0 R>>
""" % (width, height, len(drawing), drawing)
