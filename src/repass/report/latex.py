"""A table as LaTeX, for a document that loads booktabs."""

from collections.abc import Iterable
from math import sqrt

from repass.report.item import Table

PROSE_SHARE = 0.85  # of the line
_ESCAPES = str.maketrans(
    {character: rf"\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*-"}  # no option of \\, no ligature
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "\n": " ",
        "–": "--",
        "−": "$-$",
        "±": r"$\pm$",
        "·": r"$\cdot$",
        "’": "'",
        "∞": r"$\infty$",
        "≥": r"$\geq$",
        "†": r"$^\dagger$",
        "λ": r"$\lambda$",
        "η": r"$\eta$",
        "θ": r"$\theta$",
    }
)


def to_latex(table: Table, caption: str, label: str) -> str:
    body = []
    for index, cells in enumerate(table.rows):
        if index > 0 and cells[0] and not table.rows[index - 1][0]:  # it starts a group
            body.append(r"\addlinespace")
        body.append(_row(cells, table.align))
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering" + _size(table),
        rf"\caption{{{caption.translate(_ESCAPES)}}}",
        rf"\label{{tab:{label}}}",
        r"\medskip",
        rf"\begin{{tabular}}{{@{{}}{_columns(table)}@{{}}}}",
        r"\toprule",
        " & ".join(map(_heading, table.header, table.align)) + r" \\",
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _widths(table: Table) -> list[int]:
    """Of each column's longest line, in characters."""
    columns = zip(table.header, *table.rows, strict=True)
    return [max(map(len, [*heading.split(", "), *cells])) for heading, *cells in columns]


def _size(table: Table) -> str:
    """The largest that fits the text width of the class `article`, by a count of characters."""
    width = sum(_widths(table)) + len(table.header)
    size = "small" if width < 62 else "footnotesize" if width < 76 else "scriptsize"
    return rf"\{size}\tabcolsep=2.5pt"


def _columns(table: Table) -> str:
    """The columns of prose share most of the line, and a short one gets room for its words."""
    widths = list(zip(table.align, map(sqrt, _widths(table)), strict=True))
    prose = sum(width for side, width in widths if side == "p")
    return "".join(
        rf"p{{{PROSE_SHARE * width / prose:.2f}\linewidth}}" if side == "p" else side
        for side, width in widths
    )


def _heading(text: str, side: str) -> str:
    """One with a comma takes two lines, so that its column stays narrow."""
    lines = [line.translate(_ESCAPES) for line in text.split(", ")]
    stacked = r"\\".join(lines)
    return rf"\shortstack[{side}]{{{stacked}}}" if len(lines) > 1 else stacked


def _row(cells: Iterable[str], align: str) -> str:
    ragged = [r"\raggedright " if side == "p" else "" for side in align]
    texts = [start + cell.translate(_ESCAPES) for start, cell in zip(ragged, cells, strict=True)]
    return " & ".join(texts) + (r" \tabularnewline[3pt]" if any(ragged) else r" \\")
