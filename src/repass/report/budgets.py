"""The advice as a notebook shows it: a short table, and a figure."""

from html import escape

import pandas as pd
from matplotlib.figure import Figure

from repass.advice.sweep.words import Advice
from repass.report.style import BLUE, GREY, VERMILION, journal_style

SHOWN = ["budget", "solver", "sampling", "output", "rows", "error", "precision", "recall", "auc"]


def budget_html(table: pd.DataFrame, words: Advice, metric: str) -> str:
    shown = table[[*SHOWN, "helps", "rows_needed"]].rename(
        columns={"error": metric, "auc": "ROC AUC", "helps": "recycling helps"}
    )
    warnings = "".join(f"<p><b>Warning:</b> {escape(each)}</p>" for each in words.warnings)
    more = escape("\n".join(words._replace(warnings=[]).lines()))
    return (
        f"{warnings}{shown.to_html(index=False, float_format='{:.4f}'.format, na_rep='–')}"
        f"<details><summary>Settings and code</summary><pre>{more}</pre></details>"
    )


def budget_figure(table: pd.DataFrame, metric: str) -> Figure:
    from matplotlib import pyplot  # whose figures a notebook, and `pyplot.show`, will show

    budgets, percent = table["budget"], 100 * table.select_dtypes("number")
    with journal_style():
        figure, (errors, rows) = pyplot.subplots(1, 2, figsize=(7, 2.8), layout="constrained")
        below = (percent["error"] - percent["error_low"]).fillna(0)
        errors.errorbar(budgets, percent["error"], below, color=BLUE, marker="o", label="Advised")
        errors.plot(budgets, percent["majority_error"], "_--", color=GREY, label="Majority class")
        errors.set_ylabel(f"Test {metric} (%), with 95% interval")
        rows.plot(budgets, table["rows"], "o-", color=BLUE, label="For the least error")
        rows.plot(
            budgets, table["rows_needed"], "s-", color=VERMILION, label="Within 1%, recycling"
        )
        rows.plot(
            budgets, table["fresh_rows_needed"], "^:", color=GREY, label="Within 1%, one pass"
        )
        rows.set(ylabel="Rows", ylim=(0, None))
        for axes in errors, rows:
            axes.set(xscale="log", xlabel="Budget, in gradient evaluations")
            axes.set_xticks(budgets, [f"{budget:,}" for budget in budgets])
            axes.minorticks_off()
            axes.legend()
    return figure
