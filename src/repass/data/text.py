"""The lines of a data file, plain or compressed."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from repass.errors import InputError

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
BLOCK_BYTES = 1 << 20


def line_blocks(path: str | Path) -> Iterator[list[bytes]]:
    """Every line of the file, about a megabyte of them at a time."""
    suffix = Path(path).suffix.lower()
    try:
        with OPENERS.get(suffix, open)(path, "rb") as stream:
            while lines := stream.readlines(BLOCK_BYTES):
                # On any line, since joining files with `cat` leaves marks in the middle.
                yield [line.removeprefix(codecs.BOM_UTF8) for line in lines]
    except EOFError:
        raise InputError(f"{path}: the archive is cut off") from None
    except (OSError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"damaged, or not a {suffix} archive ({error})"
        raise InputError(f"{path}: {cause}") from None


def without_comment(line: bytes) -> bytes:
    return line.partition(b"#")[0].strip()


def data_lines(path: str | Path) -> Iterator[bytes]:
    """The lines that hold a row, read only as far as they are asked for."""
    for lines in line_blocks(path):
        yield from filter(without_comment, lines)
