"""From what a camera gives to JPEGs that are upright, of a bounded size, and hold nothing but pixels."""

import io
import math
import struct
from contextlib import suppress
from typing import IO, Literal, NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from campaigns.json_files import MEGABYTE
from rules.core.errors import Refused

register_heif_opener(thumbnails=False)

LARGEST_FILE = 25 * MEGABYTE
MOST_PIXELS = 65_000_000
LONGEST_SIDE, PREVIEW_SIDE, THUMBNAIL_SIDE = 2048, 720, 192
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
MEDIA_TYPE = "image/jpeg"
TOO_LARGE = f"That file is over {LARGEST_FILE // MEGABYTE} MB, the most that a photo can be."

Size = Literal["full", "preview", "thumbnail"]


class Crop(NamedTuple):
    """Edges, as fractions of the upright picture."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    @classmethod
    def parse(cls, text: str) -> "Crop":
        if not text:
            return WHOLE
        with suppress(ValueError):
            left, top, right, bottom = map(float, text.split(","))
            if 0 <= left < right <= 1 and 0 <= top < bottom <= 1:
                return cls(left, top, right, bottom)
        raise Refused("A crop is LEFT,TOP,RIGHT,BOTTOM, each from 0 to 1.", field="crop", code="invalid")

    def of(self, image: Image.Image) -> Image.Image:
        width, height = image.size
        left, top = int(self.left * width), int(self.top * height)
        right, bottom = round(self.right * width), round(self.bottom * height)
        return image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


WHOLE = Crop()


class Encoded(NamedTuple):
    full: bytes
    preview: bytes
    thumbnail: bytes  # square


def read(file: IO[bytes], declared_size: int) -> bytes:
    if declared_size > LARGEST_FILE or len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
        raise Refused(TOO_LARGE, field="file", code="too-large")
    return data


def encode(data: bytes, crop: Crop = WHOLE) -> Encoded:
    image = _decoded(data, crop)
    full, side = _jpeg(image), min(*image.size, THUMBNAIL_SIDE)
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    # A standing model's head is above the middle.
    return Encoded(full, _jpeg(image), _jpeg(ImageOps.fit(image, (side, side), centering=(0.5, 0.3))))


def is_as_encoded(data: bytes) -> bool:
    """Of a picture that `encode` accepts."""
    with Image.open(io.BytesIO(data), formats=FORMATS) as image:
        return image.format == "JPEG" and max(image.size) <= LONGEST_SIDE and not image.getexif()


def _refusal(message: str) -> Refused:
    return Refused(message, field="file", code="invalid")


def _decoded(data: bytes, crop: Crop) -> Image.Image:
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:  # only its header has been read
                raise Image.DecompressionBombError
            # A JPEG can be read at a fraction of its size, which is much quicker.
            kept = max(min(crop.right - crop.left, crop.bottom - crop.top) * max(image.size), LONGEST_SIDE)
            width, height = (math.ceil(side * LONGEST_SIDE / kept) for side in image.size)
            image.draft(None, (width, height))
            ImageOps.exif_transpose(image, in_place=True)
            return _pixels(crop.of(image))
    except UnidentifiedImageError:
        raise _refusal("That file is not a JPEG, PNG, WebP or HEIC picture.") from None
    except Image.DecompressionBombError:
        raise _refusal(f"That picture has over {MOST_PIXELS // 10**6} million pixels.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise _refusal("That picture is damaged or cut short.") from None


def _pixels(image: Image.Image) -> Image.Image:
    """In sRGB, on white, and on a new canvas, which has no metadata."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit greys, which converting would clip
        image = image.convert("I").point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image if image.mode == "RGBA" else None)
    if profile:
        with suppress(ImageCms.PyCMSError):  # one for greys or inks no longer applies
            ImageCms.profileToProfile(
                canvas, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
        canvas.info.clear()
    return canvas


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=82, optimize=True)
    return file.getvalue()
