import tempfile
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse

from django.core.wsgi import get_wsgi_application

from aftermath.cli import load_settings

load_settings()
_django = get_wsgi_application()

LARGEST_BODY = 1_000_000_000  # for an import; `serve` has about the same limit of its own
_PIECE = 1 << 20


def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
    """Django takes a body with no stated length for an empty one, so a chunked body is measured first."""
    if environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in environ:
        return _within_the_limit(environ, start_response)
    with tempfile.SpooledTemporaryFile(_PIECE) as body:
        while body.tell() <= LARGEST_BODY and (piece := environ["wsgi.input"].read(_PIECE)):
            body.write(piece)
        environ.update({"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body})
        body.seek(0)
        return _within_the_limit(environ, start_response)


def _within_the_limit(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
    """Django would copy an upload of any size to the disk."""
    if int(environ.get("CONTENT_LENGTH") or 0) <= LARGEST_BODY:
        return _django(environ, start_response)
    start_response("413 Content Too Large", [("Content-Type", "application/json")])
    return [b'{"code": "too-large", "message": "A request can hold 1 GB at most.", "field": ""}']
