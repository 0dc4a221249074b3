from pathlib import Path

from repass.analysis.decomposition import decomposition
from repass.analysis.example import summarise_example, with_means
from repass.claims.catalogue import Claims, findings
from repass.experiments.example import measure_example, measure_orders
from repass.pipeline.archive import save_json
from repass.plans.wang2016 import Figure6
from repass.summaries import write_summary


def main(bound: dict, plan: Figure6, claims: Claims, seed: int, **to: Path) -> None:
    write_summary(decomposition(**bound), to["figure1"])
    example = measure_example(plan, seed)
    steps, duals = summarise_example(example)
    write_summary(with_means(steps, *measure_orders(plan, seed)), to["figure6"])
    write_summary(duals, to["duals"])
    save_json(to["found"], findings(claims, "example", "", example, seed))
