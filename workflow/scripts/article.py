from pathlib import Path

from repass.report.document import write_report


def main(folder: Path) -> None:
    write_report(folder)
