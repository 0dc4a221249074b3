"""Opening a data file, plain or compressed. This module imports nothing that is slow to load."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from repass.errors import InputError

OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 32_000_000  # a million non-zeros, written with every digit
MAX_TABLE_BYTES = 2_000_000_000  # unpacked. Reading takes several times as much memory


def require_file(path: str | Path) -> None:
    """Raise an InputError unless `path` can be read again and again, as a pipe cannot."""
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"{path}: this is a folder, a pipe or a device. Name a data file")
    with opened(path, "rb"):
        pass


@contextmanager
def opened(path: str | Path, mode: str, **options: Any) -> Iterator[IO]:
    """The file, unpacked as its name says. A failure to read it is an InputError."""
    suffix = Path(path).suffix.lower()
    try:
        with OPENERS.get(suffix, open)(path, mode, **options) as stream:
            yield stream
    except EOFError:
        raise InputError(f"{path}: the archive is cut off") from None
    except (OSError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"damaged, or not a {suffix} archive ({error})"
        raise InputError(f"{path}: {cause}") from None


def check_size(size: int, what: str = "unpacked, the table") -> None:
    if size > MAX_TABLE_BYTES:
        raise InputError(f"{what} is past the limit of {MAX_TABLE_BYTES:,} bytes")


def table_bytes(path: Path) -> bytes:
    """The unpacked file. A large one is measured before it is held in memory."""
    with opened(path, "rb") as stream:
        if len(data := stream.read(100 * BLOCK_BYTES)) < 100 * BLOCK_BYTES:
            return data
        while stream.read(BLOCK_BYTES):
            check_size(stream.tell())
        stream.seek(0)
        return stream.read()


def line_blocks(path: str | Path) -> Iterator[tuple[int, bytes]]:
    """About a megabyte of whole lines at a time, ending in LF, with the number of the first."""
    number = 1
    with opened(path, "rt", encoding="utf-8", errors="replace") as stream:
        while block := stream.read(BLOCK_BYTES):
            if len(rest := stream.readline(MAX_LINE_BYTES)) == MAX_LINE_BYTES:
                number += block.count("\n")
                raise InputError(f"{path}, line {number}: it is over {MAX_LINE_BYTES:,} bytes long")
            block = (block + rest).replace("\ufeff", "")  # `cat` leaves these marks on any line
            yield number, block.encode()
            number += block.count("\n")
