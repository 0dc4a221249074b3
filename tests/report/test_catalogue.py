import subprocess
import sys

import pytest
import yaml
from simulated_summaries import CONFIG

from repass.report.captions import captions
from repass.report.catalogue import FIGURE, ITEMS, items_for
from repass.report.draw import PLOTS


def names(synthetic=True, lei2018=None, **wang2016):
    settings = yaml.safe_load(CONFIG.read_text(encoding="utf-8")) | {"synthetic": synthetic}
    settings["lei2018"] |= lei2018 or {}
    settings["wang2016"] |= wang2016
    return {item.name for item in items_for(settings)}


def test_the_full_run_has_every_figure_and_table_of_the_papers():
    numbered = [f"figure{n}" for n in range(1, 8)] + [f"table{n}" for n in range(1, 6)]
    assert names() >= {"lei2018/figure1", *(f"wang2016/{name}" for name in numbered)}


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ({"solvers": ["pegasos", "sag", "svrg"]}, "table1 figure3"),
        ({"solvers": ["sdca", "sag", "new"]}, "table4 table5 table_sgd"),
        ({"samplings": ["iid"]}, "table5 table_sag_permutation"),
    ],
)
def test_an_absent_solver_or_sampling_loses_only_its_items(change, lost):
    assert names() - names(**change) == {f"wang2016/{name}" for name in lost.split()}


def test_papers_without_datasets_keep_their_synthetic_figures():
    assert names(False, datasets=[]) == {"lei2018/figure1", "lei2018/figure1_error"}
    assert names(lei2018={"datasets": []}, datasets=[]) == names() - names(False)


def test_every_figure_has_a_plot_and_a_caption():
    figures = {item.name for item in ITEMS if item.suffixes == FIGURE}
    assert set(PLOTS) == figures == set(captions(yaml.safe_load(CONFIG.read_bytes())))


def test_the_catalogue_loads_no_heavy_library():
    code = "import sys, repass.report.catalogue; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "pandas", "numpy"} & set(loaded)
