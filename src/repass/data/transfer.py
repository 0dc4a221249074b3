"""Fetching one URL: TLS, a timeout, retries and progress."""

import shutil
import ssl
import sys
import time
from pathlib import Path
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter

from repass.data.text import opened
from repass.errors import InputError
from repass.files import replacing

TIMEOUT = 30.0  # seconds of silence from the server
RETRY: Any = urllib3.Retry(
    total=2,
    other=0,  # a refused certificate will be refused again
    backoff_factor=2,
    status_forcelist=[408, 429, *range(500, 600)],
    raise_on_status=False,
    retry_after_max=120,  # seconds that a server may ask us to wait
)
PROGRESS_INTERVAL = 5.0  # seconds
GZIP_MAGIC = b"\x1f\x8b"


class LenientCertificates(HTTPAdapter):
    """Checks the chain and the host name, but not the strict X.509 profile of Python 3.13.

    The LIBSVM site's certificate is reported to have no Subject Key Identifier.
    """

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        context = urllib3.util.create_urllib3_context()
        if not pool.keys() & {"ca_certs", "ca_cert_dir"}:  # REQUESTS_CA_BUNDLE is trusted alone
            context.load_default_certs()
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return host, {**pool, "ssl_context": context}


def say(name: str, news: str) -> None:
    """One whole line that names its file, so that parallel jobs stay readable."""
    sys.stderr.write(f"{name}: {news}\n")


def fetch(url: str, path: Path, name: str) -> None:
    """Write the URL's body to `path`, or raise an InputError that gives the cause."""
    for retries_left in reversed(range(RETRY.total + 1)):
        try:
            return _attempt(url, path, name)
        except requests.RequestException as error:
            raise InputError(_cause(error)) from None
        except urllib3.exceptions.HTTPError as error:  # in the body, which `RETRY` does not cover
            if not retries_left:
                raise InputError(_cause(error)) from None


def _attempt(url: str, path: Path, name: str) -> None:
    with requests.Session() as session:
        session.mount("https://", LenientCertificates(max_retries=RETRY))
        session.mount("http://", HTTPAdapter(max_retries=RETRY))
        session.headers["Accept-Encoding"] = "identity"
        with session.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
            response.raise_for_status()
            size = response.raw.length_remaining
            total = f" of {size / 1e6:.1f}" if size else ""
            reported = time.monotonic()
            # Some servers call a .gz file's own compression an encoding.
            encoding = response.headers.get("Content-Encoding", "")
            unclear = path.suffix == ".gz" and "gzip" in encoding
            for chunk in response.raw.stream(decode_content=not unclear):
                file.write(chunk)
                if time.monotonic() - reported >= PROGRESS_INTERVAL:
                    say(name, f"{file.tell() / 1e6:.1f}{total} MB")
                    reported = time.monotonic()
    if unclear:
        _undo_second_compression(path)


def _undo_second_compression(path: Path) -> None:
    with opened(path, "rb") as inner:
        if inner.read(len(GZIP_MAGIC)) == GZIP_MAGIC:
            inner.seek(0)
            with replacing(path) as scratch, scratch.open("wb") as file:
                shutil.copyfileobj(inner, file)


def _cause(error: BaseException) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code} {error.response.reason}"
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, urllib3.exceptions.ProtocolError | urllib3.exceptions.IncompleteRead):
        return "the transfer was cut off"
    return getattr(error, "strerror", None) or str(error)
