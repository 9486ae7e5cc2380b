"""Pictures to test with, and adding one."""

import io
from functools import partial

from PIL import Image

from aftermath.photos import keeping
from aftermath.photos.album import Album
from campaigns import subjects


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def picture(colour="red", size=(60, 40)):
    return saved(Image.new("RGB", size, colour))


def halves(size=(400, 200)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    return image


def opened(data):
    return Image.open(io.BytesIO(data))


def colour_at(image, across, down):
    """To the nearest corner of the colour cube, since JPEG is not exact."""
    pixel = image.getpixel((int(across * image.width), int(down * image.height)))
    names = {(1, 0, 0): "red", (0, 0, 1): "blue", (1, 1, 1): "white"}
    return names.get(tuple(round(part / 255) for part in pixel))


def add(club, name, colour="red", **place):
    access, data = club.access(name), picture(colour)
    return keeping.add(access, partial(subjects.find, access, **place), io.BytesIO(data), len(data))


def seen_by(club, name):
    """The name of each photo's subject, by its digest."""
    access = club.access(name)
    with access.looking():
        return {photo.digest: subject and subject.name for photo, subject in Album(access).everything()}
