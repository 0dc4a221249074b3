from pathlib import Path

from repass.files import replacing


def main(inputs: list[Path], outputs: list[Path], parts: list[str]) -> None:
    """Stack CSV files under their common header."""
    files = [path.read_bytes().partition(b"\n") for path in inputs]
    with replacing(outputs[0]) as scratch:
        scratch.write_bytes(files[0][0] + b"\n" + b"".join(rows for _, _, rows in files))
