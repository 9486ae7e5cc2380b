import tempfile
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse

from django.core.wsgi import get_wsgi_application

from aftermath.cli import load_settings

load_settings()
_django = get_wsgi_application()

LARGEST_BODY = 1_000_000_000
_PIECE = 1 << 20


def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
    """Django takes a body with no stated length for an empty one, so a chunked body is measured first."""
    if environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in environ:
        return _django(environ, start_response)
    with tempfile.SpooledTemporaryFile(_PIECE) as body:
        while piece := environ["wsgi.input"].read(_PIECE):
            body.write(piece)
            if body.tell() > LARGEST_BODY:
                start_response("413 Content Too Large", [("Content-Type", "application/json")])
                return [b'{"code": "too-large", "message": "A request can hold 1 GB at most.", "field": ""}']
        environ.update({"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body})
        body.seek(0)
        return _django(environ, start_response)
