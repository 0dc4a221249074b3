import shutil
from pathlib import Path

from repass.files import replacing


def main(inputs: list[Path], outputs: list[Path], folder: str) -> None:
    for path in inputs:
        with replacing("figures" / path.relative_to(folder)) as scratch:
            shutil.copyfile(path, scratch)
