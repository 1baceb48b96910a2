"""Reading a picture file as it is meant to be seen: upright, in sRGB, and on white."""

from __future__ import annotations

import io
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps

from algorithms.checks import Floats
from algorithms.limits import LIMITS, enforce_limit
from algorithms.notices import InputError, Notice

from .problems import FileError, FileNotice

_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF")
_GREY_MODES = ("1", "L", "LA")
# What Pillow's decoders raise for a file that is cut short or inconsistent.
_DECODING_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    LookupError,
    ArithmeticError,
    struct.error,
)
_WHITE_IS_ZERO = 0
# The many profiles that mean sRGB differ by this many levels, which is no reason to alter a picture.
_PROFILE_ROUNDING = 2

# Pillow has a size guard of its own, which would otherwise warn below our limit.
Image.MAX_IMAGE_PIXELS = LIMITS.megapixels * 10**6


@dataclass(frozen=True, eq=False)
class Picture:
    levels: NDArray[Any]
    """Bytes, which take a quarter of the memory of floats; or floats in [0, 1] where bytes are too coarse."""
    notices: tuple[Notice, ...] = ()

    @property
    def pixels(self) -> Floats:
        """Floats in [0, 1], h × w or h × w × 3."""
        return np.divide(self.levels, 255 if self.levels.dtype == np.uint8 else 1, dtype=np.float32)

    def in_grey(self) -> Picture:
        if self.levels.ndim == 2:
            return self
        return Picture(np.asarray(Image.fromarray(self.levels).convert("L")), self.notices)

    def reduced(self, longest_side: int) -> Picture:
        """The picture with neither side longer than this."""
        if max(self.levels.shape[:2]) <= longest_side:
            return self
        image = Image.fromarray(self.levels)
        size = [max(1, round(side * longest_side / max(image.size))) for side in image.size]
        # Bilinear weights are never negative, so the result stays between black and white.
        return Picture(np.asarray(image.resize(size, Image.Resampling.BILINEAR)), self.notices)


def read_image(data: bytes) -> Picture:
    """A PNG, JPEG, WebP, TIFF, BMP or GIF file at full size, with a notice for each adjustment."""
    enforce_limit("file_megabytes", len(data) / 1e6)
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        enforce_limit("megapixels", image.width * image.height / 1e6)
        return _decode(image)
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise FileError("picture_too_large", limit=LIMITS.megapixels) from error
    except Image.UnidentifiedImageError as error:
        raise FileError("picture_unknown_format") from error
    except _DECODING_ERRORS as error:
        raise FileError("picture_damaged") from error


def _decode(image: Image.Image) -> Picture:
    notices: list[Notice] = []
    # Phones add depth and brightness maps to a JPEG as further frames, which nobody thinks of as pictures.
    if getattr(image, "is_animated", False) and image.format != "MPO":
        notices.append(FileNotice.of("picture_first_frame"))
    deep_grey = image.mode.startswith(("I", "F"))
    if not deep_grey and _has_16_bit_channels(image):
        notices.append(FileNotice.of("picture_colour_depth"))
    if image.getexif().get(ExifTags.Base.Orientation) in range(2, 9):
        notices.append(FileNotice.of("picture_turned"))
    ImageOps.exif_transpose(image, in_place=True)
    levels = _deep_grey(image, notices) if deep_grey else _eight_bit(image, notices)
    return Picture(levels, tuple(notices))


def _has_16_bit_channels(image: Image.Image) -> bool:
    """Pillow keeps only the high byte of these; the decoder's raw mode, such as RGB;16B, tells."""
    return image.format in ("PNG", "TIFF") and any(
        ";16" in str(tile.args) for tile in getattr(image, "tile", ())
    )


def _deep_grey(image: Image.Image, notices: list[Notice]) -> Floats:
    """Grey of more than 8 bits, which Pillow's own conversions would clip."""
    values = np.asarray(image)
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16"):
        (bits, *_) = tags.get(ExifTags.Base.BitsPerSample, (16,))
        grey = np.divide(values, 2**bits - 1, dtype=np.float32)
        if tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO:
            grey = 1 - grey
    else:
        grey = _stretched(values, notices)
    if "transparency" in image.info and (clear := values == image.info["transparency"]).any():
        notices.append(FileNotice.of("picture_on_white"))
        grey[clear] = 1
    return grey


def _stretched(values: NDArray[Any], notices: list[Notice]) -> Floats:
    """Measurements have no agreed black and white, so their own range is used unless it is within [0, 1]."""
    if not np.isfinite(values).all():
        raise FileError("picture_not_finite")
    low, high = float(values.min()), float(values.max())
    if low >= 0 and high <= 1:
        return values.astype(np.float32)
    notices.append(FileNotice.of("picture_stretched", low=low, high=high))
    return (np.subtract(values, low, dtype=np.float64) / (high - low or 1)).astype(np.float32)


def _eight_bit(image: Image.Image, notices: list[Notice]) -> NDArray[np.uint8]:
    mode = "L" if image.mode in _GREY_MODES else "RGB"
    if not image.has_transparency_data:
        return np.asarray(_in_srgb(image, mode, notices))
    image = image.convert(f"{mode}A")
    opacity = image.getchannel("A")
    if opacity.getextrema()[0] != 255:
        notices.append(FileNotice.of("picture_on_white"))
    return np.asarray(
        Image.composite(_in_srgb(image, mode, notices), Image.new(mode, image.size, "white"), opacity)
    )


def _in_srgb(image: Image.Image, mode: str, notices: list[Notice]) -> Image.Image:
    """The colours that the embedded profile means: phones save Display P3, and print shops CMYK."""
    plain = image.convert(mode)
    if (profile := image.info.get("icc_profile")) and mode == "RGB" and image.mode != "LAB":
        source, srgb = image if image.mode == "CMYK" else plain, ImageCms.createProfile("sRGB")
        try:
            converted = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode=mode) or plain
        except ImageCms.PyCMSError:
            notices.append(FileNotice.of("picture_profile_unusable"))
            return plain
        if np.max(ImageChops.difference(converted, plain).getextrema()) > _PROFILE_ROUNDING:
            notices.append(FileNotice.of("picture_profile"))
            return converted
    elif image.mode == "CMYK":
        notices.append(FileNotice.of("picture_cmyk"))
    return plain
