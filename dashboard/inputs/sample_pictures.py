"""The bundled photographs, and two pictures that are drawn on request."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from .images import Picture, read_image

# All four are CC0, and were copied from scikit-image.
PICTURE_CREDITS = {
    "camera": "Lav Varshney",
    "coffee": "Rachel Michetti",
    "chelsea": "Stefan van der Walt",
    "brick": "CC0Textures",
}
_CANVAS, _SIDE = 256, 128


@cache
def sample_picture(name: str) -> Picture:
    return read_image((Path(__file__).parent / "samples" / f"{name}.png").read_bytes())


def turned_square(degrees: float) -> Picture:
    """A white square on black."""
    upright = np.pad(np.full((_SIDE, _SIDE), 255, np.uint8), (_CANVAS - _SIDE) // 2)
    return Picture(np.asarray(Image.fromarray(upright).rotate(degrees)))


def static() -> Picture:
    """Pure noise, in which there is nothing to find."""
    return Picture(np.random.default_rng(0).integers(0, 256, (_CANVAS, _CANVAS), np.uint8))
