import subprocess
import sys

import pytest
from prose import markdown
from simulated_summaries import item_named, settings_with, simulate

from repass.report import items
from repass.report.catalogue import items_for
from repass.report.draw import draw_item

NEW_ITEM = """
from repass.report.item import TABLE, Item, Table

def make(folder):
    return folder.read("datasets.csv"), Table(["Answer"], [["42"]], "r")

sources, caption = ("datasets.csv",), "By {{ run.metric }}."
ITEMS = [Item("beyond/new", "New", 300, sources, lambda s: True, make, TABLE, caption)]
"""


def names(synthetic=True, lei2018=None, **wang2016):
    papers = {"lei2018": lei2018 or {}, "wang2016": wang2016}
    settings = settings_with(synthetic=synthetic, robustness={"variants": []}, **papers)
    return {item.name for item in items_for(settings)}


def test_the_full_run_has_every_figure_and_table_of_the_papers():
    numbered = [f"figure{n}" for n in range(1, 8)] + [f"table{n}" for n in range(1, 6)]
    assert names() >= {"lei2018/figure1", *(f"wang2016/{name}" for name in numbered)}


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ({"solvers": ["pegasos", "sag", "svrg"]}, "table1 figure3"),
        ({"solvers": ["sdca", "sag", "new"]}, "table4 table5 table_sgd"),
        ({"samplings": ["iid"]}, "table5 table_sag_permutation figure7_permutation decomposition"),
    ],
)
def test_an_absent_solver_or_sampling_loses_only_its_items(change, lost):
    assert {name.partition("/")[2] for name in names() - names(**change)} == set(lost.split())


def test_papers_without_datasets_keep_their_synthetic_figures():
    assert names(False, datasets=[]) == {
        "lei2018/figure1",
        "lei2018/figure1_error",
        "beyond/table_verdicts",
    }
    assert names(lei2018={"datasets": []}, datasets=[]) - {
        "beyond/table_verdicts"
    } == names() - names(False)


def test_one_new_file_adds_an_item_to_the_report(tmp_path, monkeypatch):
    (tmp_path / "added.py").write_text(NEW_ITEM)
    monkeypatch.setattr(items, "__path__", [*items.__path__, str(tmp_path)])
    item = item_named("beyond/new")
    folder = simulate(tmp_path / "figures", swept=False)
    draw_item(folder, item.module, item.name)
    for text in ((folder / "beyond/new.md").read_text(encoding="utf-8"), markdown(folder)):
        assert "By misclassification rate." in text
        assert "| Answer |\n| --: |\n| 42 |" in text


def test_drawing_loads_neither_the_settings_nor_the_rest_of_the_report():
    modules = ", ".join({item.module for item in items_for(settings_with())})
    code = f"import sys, repass.report.draw, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    unwanted = {"repass.settings.model", "repass.report.catalogue", "repass.report.document"}
    assert not unwanted & set(loaded)
