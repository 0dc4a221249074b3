from pathlib import Path

from repass.files import replacing


def main(parts: list[Path], summary: Path) -> None:
    """Stack CSV files under their common header."""
    files = [path.read_bytes().partition(b"\n") for path in parts]
    with replacing(summary) as scratch:
        scratch.write_bytes(files[0][0] + b"\n" + b"".join(rows for _, _, rows in files))
