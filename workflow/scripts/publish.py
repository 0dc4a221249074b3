from repass_job import run

import shutil
from pathlib import Path

from repass.files import remove_partial_files, replacing
from repass.pipeline.ownership import PUBLISHED, take_over


def main(results: list[Path], folder: Path) -> None:
    names = [str(path.relative_to(folder)) for path in results]
    take_over(PUBLISHED, names)
    remove_partial_files(PUBLISHED)
    for name in names:
        with replacing(PUBLISHED / name) as scratch:
            shutil.copyfile(folder / name, scratch)


run(main)
