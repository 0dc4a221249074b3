from repass.data.dataset import Dataset
from repass.data.split import Split, splits_of


def main(data: Dataset, paper: str, test_share: float, seed: int, repeats: list[int]) -> Split:
    return Split._make(zip(*splits_of(data, paper, test_share, seed, repeats), strict=True))
