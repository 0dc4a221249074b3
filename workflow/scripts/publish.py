import shutil
from pathlib import Path

from repass.files import remove_partial_files, replacing
from repass.pipeline.ownership import PUBLISHED, by_provenance, make_room
from repass.report.folder import PROVENANCE


def main(results: list[Path], folder: Path) -> None:
    names = [str(path.relative_to(folder)) for path in results]
    make_room(PUBLISHED, names, by_provenance(PUBLISHED))
    remove_partial_files(PUBLISHED)
    for name in dict.fromkeys([PROVENANCE, *names]):  # first, since it marks the rest as ours
        with replacing(PUBLISHED / name) as scratch:
            shutil.copyfile(folder / name, scratch)
