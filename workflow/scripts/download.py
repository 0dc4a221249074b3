from pathlib import Path
from typing import Any

from repass.data.download import download


def main(inputs: list[Path], outputs: list[Path], source: str, **checks: Any) -> None:
    download(source, outputs[0], **checks)
