from pathlib import Path

from repass.data.dataset import Dataset
from repass.experiments.optima import measure_tuning
from repass.pipeline.archive import load, save
from repass.plans.wang2016 import BestLambda


def main(data: Path, measured: Path, plan: BestLambda, test_share: float, seed: int) -> None:
    save(measured, measure_tuning(Dataset(**load(data)), plan, test_share, seed)._asdict())
