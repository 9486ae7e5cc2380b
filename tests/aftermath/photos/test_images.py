import io

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile

from aftermath.photos import images
from aftermath.photos.images import Crop
from rules.core.errors import Refused
from tests.aftermath.photos.pictures import colour_at, halves, opened, picture, saved


def from_a_camera(format):
    """Held so that the picture has to be turned a quarter clockwise."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "At home"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return saved(
        halves(), format, exif=exif.tobytes(), comment="At home", xmp=b"At home", icc_profile=profile
    )


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(format):
    original = from_a_camera(format)
    assert b"At home" in original
    encoded = images.encode(original)
    full = opened(encoded.full)
    assert (full.format, full.size) == ("JPEG", (200, 400))
    assert [colour_at(full, 0.5, down) for down in (0.2, 0.8)] == ["red", "blue"]
    for data in encoded:
        assert [marker for marker, _ in opened(data).applist] == ["APP0"]  # which only says that it is JFIF


def test_a_crop_is_of_the_upright_picture():
    full = opened(images.encode(from_a_camera("JPEG"), Crop.parse("0,0.5,1,1")).full)
    assert (full.size, colour_at(full, 0.5, 0.1)) == ((200, 200), "blue")


def test_the_three_sizes_and_a_crop_that_keeps_its_detail():
    large = saved(halves((4400, 2200)), "JPEG")
    assert [opened(data).size for data in images.encode(large)] == [(2048, 1024), (720, 360), (192, 192)]
    assert opened(images.encode(large, Crop(0, 0, 0.25, 0.5)).full).size == (1100, 1100)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (100, 255), "PNG", (100, 100, 100)),
        ("I;16", 100 * 256, "PNG", (100, 100, 100)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("P", (255, 0, 0), "PNG", (255, 0, 0)),
        ("CMYK", (255, 255, 0, 0), "JPEG", (0, 0, 255)),
    ],
)
def test_other_kinds_of_pixel_keep_their_look(mode, colour, format, expected):
    full = opened(images.encode(saved(Image.new(mode, (1, 9), colour), format)).full)
    assert full.getpixel((0, 4)) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize(
    "data",
    [b"", b"Name,Cost", b"<svg xmlns='http://www.w3.org/2000/svg'/>", saved(halves(), "TIFF")],
    ids=len,
)
def test_other_files_are_refused(data):
    with pytest.raises(Refused, match="not a JPEG, PNG, WebP or HEIC"):
        images.encode(data)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_file_that_is_cut_short_is_refused(format):
    whole = saved(Image.effect_noise((200, 200), 50).convert("RGB"), format)
    with pytest.raises(Refused, match=r"cut short|not a JPEG"):
        images.encode(whole[: len(whole) // 2])


def test_too_many_pixels_are_refused_from_the_header(monkeypatch):
    data = saved(Image.new("1", (8100, 8100)))
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(Refused, match="over 65 million pixels"):
        images.encode(data)


def test_too_large_a_file_is_refused_unread():
    with pytest.raises(Refused, match="over 25 MB"):
        images.read(file := io.BytesIO(picture()), images.LARGEST_FILE + 1)
    assert file.tell() == 0


@pytest.mark.parametrize("text", ["0,0,1", "0,0,1,2", "0.5,0,0.5,1", "nan,0,1,1", "left"])
def test_a_crop_that_makes_no_sense(text):
    with pytest.raises(Refused, match="LEFT,TOP,RIGHT,BOTTOM"):
        Crop.parse(text)
