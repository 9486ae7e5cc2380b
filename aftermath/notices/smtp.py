import ssl
from functools import cached_property

from django.core.mail.backends import smtp

from aftermath.hosting import tls


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return tls.context()
