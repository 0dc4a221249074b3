from repass.experiments import theorems
from repass.plans.lei2018 import plan_of


def main(dataset: str, plan: dict, seed: int, repeats: list[int]) -> object:
    found = getattr(theorems, dataset)(plan_of(dataset, plan), seed, repeats)
    return found if dataset == "geometry" else {(str(at),): own for at, own in enumerate(found)}
