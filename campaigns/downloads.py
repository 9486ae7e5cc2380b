from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(
    title: str, ending: str, content: bytes | str, media_type: str, *, inline: bool = False
) -> HttpResponse:
    """A file named after a title that a user may have typed, in any script. It may hold secrets."""
    name = f"{slugify(title, allow_unicode=True) or 'aftermath'}{ending}"
    response = HttpResponse(content, media_type)
    response["Content-Disposition"] = content_disposition_header(not inline, name) or ""
    add_never_cache_headers(response)
    return response
