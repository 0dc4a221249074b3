"""Writing one figure or table into a folder of summary CSVs."""

from importlib import import_module
from pathlib import Path

from repass.files import replacing
from repass.report.folder import Folder
from repass.report.latex import to_latex
from repass.report.style import journal_style, save
from repass.report.text import caption, escaped, markdown_table
from repass.summaries import write_summary


def draw_item(folder: Path, module: str, name: str) -> None:
    """Write the item that `module` defines under this name, in each of its formats."""
    (item,) = (item for item in import_module(module).ITEMS if item.name == name)
    summaries = Folder(folder)
    if item.is_figure:
        with journal_style():
            save(item.make(summaries), folder / name)
    else:
        numbers, table = item.make(summaries)
        words = caption(item._replace(module=module), summaries)
        write_summary(numbers, folder / f"{name}.csv")
        blocks = [f"# {escaped(item.title)}", escaped(words), markdown_table(table)]
        write_text(folder / f"{name}.md", "\n\n".join(blocks) + "\n")
        write_text(folder / f"{name}.tex", to_latex(table, words, name.replace("/", "-")))


def write_text(path: Path, content: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(content, encoding="utf-8", newline="\n")
