"""Whom we trust: the system's authorities, and Mozilla's, since python.org's macOS build comes with none."""

import ssl
from typing import Any

import certifi


def context() -> ssl.SSLContext:
    trusting = ssl.create_default_context()
    trusting.load_verify_locations(certifi.where())
    return trusting


def for_redis() -> dict[str, Any]:
    """Given no options, Celery checks no certificate."""
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True, "ssl_ca_certs": certifi.where()}
