"""What `advise` returns."""

from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd

from repass.advice.findings import Findings
from repass.advice.shipping import Shipping
from repass.advice.words import CODE, Sections


@dataclass(frozen=True, repr=False)
class Advised:
    """Print it for the advice in words."""

    error: float  # of `estimator()` on new rows, with its 95% interval
    error_low: float
    error_high: float
    curve: pd.DataFrame  # rows, passes, error, low, high
    forecast: pd.DataFrame  # rows, gain, low, high
    table: pd.DataFrame  # a row for each budget of the linear model, as in advice.csv
    warnings: list[str]
    _sections: Sections
    _findings: Findings
    _shipping: Shipping

    def estimator(self, budget: int | None = None, fewest_rows: bool = False) -> Any:
        """A new, seeded pipeline to fit to raw rows: the one to ship, or the one for a budget."""
        if budget is None:
            return self._shipping.pipeline()
        return self._shipping.for_budget(budget, fewest_rows)

    def plot(self) -> Any:
        """A Matplotlib figure of the error against the rows, with the forecast."""
        from repass.advice.plot import draw  # here, since Matplotlib is slow to load

        return draw(self._findings)

    def __repr__(self) -> str:
        return as_text(self._sections)

    def _repr_html_(self) -> str:
        return as_html(self._sections)


def as_text(sections: Sections) -> str:
    parts = ([heading, *lines] for heading, lines in sections.items() if lines)
    return "\n\n".join("\n".join(filter(None, part)) for part in parts)


def as_html(sections: Sections) -> str:
    parts = []
    for heading, lines in sections.items():
        escaped = [escape(line, quote=False) for line in lines]
        parts += [f"<h2>{heading}</h2>"] if heading and lines else []
        if heading == CODE and lines:
            parts.append('<pre tabindex="0">' + "\n".join(escaped) + "</pre>")
        else:
            parts += [f"<p>{line}</p>" for line in escaped]
    return "\n".join(parts)
