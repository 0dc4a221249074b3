from pathlib import Path

from repass.report.draw import draw_item


def main(inputs: list[Path], outputs: list[Path], folder: str, names: list[str]) -> None:
    for name in names:
        draw_item(Path(folder), name)
