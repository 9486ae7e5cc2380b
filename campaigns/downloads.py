"""Files named after a title that a user may have typed, in any script. They may hold secrets."""

from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(
    title: str, ending: str, content: bytes | str, media_type: str, *, inline: bool = False
) -> HttpResponse:
    _name(response := HttpResponse(content, media_type), title, ending, inline=inline)
    return response


def download_file(title: str, ending: str, file: IO[bytes], media_type: str) -> FileResponse:
    """For one that is too large for memory. The response closes it."""
    file.seek(0)
    _name(response := FileResponse(file, content_type=media_type), title, ending, inline=False)
    return response


def _name(response: HttpResponseBase, title: str, ending: str, *, inline: bool) -> None:
    name = f"{slugify(title, allow_unicode=True) or 'aftermath'}{ending}"
    response["Content-Disposition"] = content_disposition_header(not inline, name) or ""
    add_never_cache_headers(response)
    response.delete_cookie("making", samesite="Lax")  # so that the page stops showing progress
