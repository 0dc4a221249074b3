"""The advice in a run's folder."""

from repass.advice.sweep.words import Advice, advice_on
from repass.report.folder import ADVICE
from repass.report.results import Results


def advice_for(run: Results) -> list[Advice]:
    table, wang = run.read(ADVICE), run.settings.wang2016
    return [
        advice_on(
            dataset, table[table["dataset"] == dataset["dataset"]], wang, run.facts_with_options
        )
        for dataset in run.datasets("wang2016").to_dict("records")
    ]
