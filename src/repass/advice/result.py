"""What `advise` returns."""

from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd
from sklearn.base import clone

from repass.advice.budgets import spend
from repass.advice.error_map import ErrorMap
from repass.advice.findings import Findings
from repass.advice.shipping import Shipping
from repass.advice.words import CODE, MORE_LABELS, Sections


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
    _model: Any
    _budgeted: ErrorMap  # the linear model's, even if the trees are shipped
    _shipping: Shipping

    def estimator(self, budget: int | None = None, fewest_rows: bool = False) -> Any:
        """A new, seeded pipeline to fit to raw rows: the one to ship, or the one for a budget."""
        if budget is None:
            return clone(self._model, safe=False)
        ways = spend(self._budgeted, budget)
        pick = ways.fewest_rows if fewest_rows else ways.least_error
        return self._shipping.pipeline(self._budgeted, pick, max_samples=pick.rows)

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


def as_html(sections: Sections, chart: str = "") -> str:
    parts = []
    for heading, lines in sections.items():
        escaped = [escape(line, quote=False) for line in lines]
        if heading and lines:
            parts.append(f"<h2>{heading}</h2>")
        if heading == CODE and lines:
            parts.append('<pre tabindex="0">' + "\n".join(escaped) + "</pre>")
        else:
            frame = "{}" if heading else "<blockquote>{}</blockquote>"  # for a caution
            parts += [frame.format(f"<p>{line}</p>") for line in escaped]
        if heading == MORE_LABELS:
            parts.append(chart)
    return "\n".join(parts)
