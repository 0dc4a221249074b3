from pathlib import Path

from repass.report.draw import draw_item


def main(folder: Path, modules: dict[str, str]) -> None:
    for name, module in modules.items():
        draw_item(folder, module, name)
