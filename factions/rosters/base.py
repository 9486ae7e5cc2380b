"""What the pages outside a campaign share. Their forms work as those of a campaign's pages do."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from campaigns.pages.posting import PostingPage


class RosterPage(PostingPage):
    def context(self) -> dict[str, Any]:
        return {}

    def draw(self, template: str = "", status: int = 200, **more: Any) -> HttpResponse:
        context = {"nonce": secrets.token_urlsafe(12), **self.context(), **more}
        response = render(self.request, template or self.get_template_names(), context, status=status)
        add_never_cache_headers(response)
        return response

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.draw()
