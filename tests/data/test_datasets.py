from pathlib import Path

import numpy as np
import pytest
import yaml
from sklearn.linear_model import LogisticRegression

from repass.data.bundled import BUNDLED, load_bundled
from repass.data.dataset import describe
from repass.data.download import LIBSVM_SITE
from repass.data.libsvm import read_libsvm
from repass.data.prepare import prepare
from repass.data.reading import read_dataset, verify
from repass.data.split import split, twin_share
from repass.errors import InputError
from repass.plans.datasets import Source

DATASETS = yaml.safe_load((Path(__file__).parents[2] / "workflow/datasets.yaml").read_text())[
    "datasets"
]

# Rows, features, positive rows and mean ‖x‖² to 4 digits, from an independent reading.
FACTS = {
    "a9a": (48_842, 123, 11_687, 13.87),
    "w8a": (64_700, 300, 1_933, 11.65),
    "ijcnn1": (141_691, 22, 13_565, 1.639),
    "covtype": (581_012, 54, 283_301, 4.904),
    "svmguide1": (7_089, 4, 4_000, 1.567),
    "mushrooms": (8_124, 112, 4_208, 21),
    "phishing": (11_055, 68, 6_157, 1),
    "splice": (3_175, 60, 1_648, 451.3),
    "gisette-1k": (1_000, 5_000, 500, 4_665),
}
TWIN_SHARES = {"a9a": 0.32, "w8a": 0.60, "phishing": 0.65}  # with a fifth of the rows held out


@pytest.mark.slow
@pytest.mark.parametrize("name", FACTS)
def test_a_real_dataset_has_its_checksums_and_known_facts(mirror, name):
    entry = DATASETS[name]
    paths = []
    for file in entry["files"]:
        checksums = {key: file[key] for key in file if key != "distinct"}
        paths.append(mirror / checksums.pop("source").rpartition("/")[2])
        verify(paths[-1], **checksums)
    scale = entry.get("scale", False)
    dataset = prepare(*read_libsvm(*paths), name=name, scale=scale, intercept=False)
    facts = describe(dataset)
    rows, features, positives, square_norm = FACTS[name]
    assert facts["rows"] == entry["rows"] == rows
    assert facts["features"] == features
    if all(file.get("distinct") for file in entry["files"]):
        assert len(np.unique(dataset.twins)) == rows
    assert facts["positive_share"] == positives / rows
    assert float(f"{facts['mean_square_norm']:.4g}") == square_norm
    if name in TWIN_SHARES:
        shares = [twin_share(dataset.twins, *split(rows, 0.2, seed)) for seed in range(20)]
        assert np.mean(shares) == pytest.approx(TWIN_SHARES[name], abs=0.01)


# Rows, features and positive rows of the study's own datasets, from an independent reading.
CUT = {
    "cod-rna": (59_535, 8, 19_845),
    "skin_nonskin": (245_057, 3, 194_198),
    "connect-4": (67_557, 126, 44_473),
    "dna": (3_186, 180, 1_654),
    "letter": (20_000, 16, 10_060),
    "pendigits": (10_992, 16, 5_363),
    "satimage": (6_435, 36, 2_841),
    "shuttle": (58_000, 9, 12_414),
    "abalone": (4_177, 8, 2_081),
    "cadata": (20_640, 8, 10_317),
    "cpusmall": (8_192, 12, 4_204),
    "space_ga": (3_107, 6, 1_553),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CUT)
def test_a_dataset_of_the_study_is_scaled_and_cut_as_evenly_as_can_be(mirror, name):
    source = Source(**DATASETS[name])
    paths = [mirror / file.source.rpartition("/")[2] for file in source.files]
    files = [
        file.model_copy(update={"source": str(path)})
        for file, path in zip(source.files, paths, strict=True)
    ]
    dataset = read_dataset(name, source.model_copy(update={"files": files}))
    positives = sum(dataset.labels > 0)
    assert (source.rows, dataset.features, positives) == CUT[name]
    assert abs(dataset.values).max() < 2  # upstream scaled some test files by their training files
    below = np.unique(read_libsvm(*paths)[1], return_counts=True)[1].cumsum()
    assert abs(2 * positives - source.rows) == abs(2 * below - source.rows).min()


def test_a_file_with_no_checksum_must_have_its_shape(tmp_path):
    (file := tmp_path / "short").write_text("1 1:1\n2 2:1\n3 1:1\n")
    source = Source(files=str(file), rows=3, features=2, above=2)
    assert read_dataset("short", source).labels.tolist() == [-1, -1, 1]
    with pytest.raises(InputError, match="should have 4 rows and 2 features, not 3 and 2"):
        read_dataset("short", source.model_copy(update={"rows": 4}))


def test_every_dataset_is_bundled_or_has_a_check_for_each_file():
    assert {name for name, entry in DATASETS.items() if "files" not in entry} == set(BUNDLED)
    for entry in DATASETS.values():
        for file in Source(**entry).files:
            assert file.source.startswith(f"https://{LIBSVM_SITE}")
            assert file.sha256 or file.md5 or file.parsed_sha256 or "features" in entry


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_dataset_is_repeatable_and_learnable(name):
    matrix, labels = load_bundled(name)
    assert matrix.shape[0] == DATASETS[name]["rows"]
    again, labels_again = load_bundled(name)
    assert (matrix != again).nnz == 0
    assert np.array_equal(labels, labels_again)
    model = LogisticRegression(solver="liblinear", fit_intercept=False, random_state=0)
    least = 0.6 if name == "synthetic-noisy" else 0.75  # that one is made to be overfitted
    assert least < model.fit(matrix[::2], labels[::2]).score(matrix[1::2], labels[1::2]) < 0.99


def test_the_sparse_demo_has_empty_rows():
    assert not np.diff(load_bundled("synthetic-sparse")[0].indptr).all()
