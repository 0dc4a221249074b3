from pathlib import Path

from repass.analysis.decomposition import decomposition
from repass.analysis.means import summarise_example, with_means
from repass.experiments.epochs import measure_example, measure_orders
from repass.plans.wang2016 import Figure6
from repass.summaries import write_summary


def main(figure1: Path, figure6: Path, duals: Path, bound: dict, plan: Figure6, seed: int) -> None:
    write_summary(decomposition(**bound), figure1)
    steps, dual_variables = summarise_example(measure_example(plan, seed))
    write_summary(with_means(steps, *measure_orders(plan, seed)), figure6)
    write_summary(dual_variables, duals)
