from pathlib import Path

from repass.report.draw import write_report


def main(inputs: list[Path], outputs: list[Path], folder: str) -> None:
    write_report(Path(folder))
