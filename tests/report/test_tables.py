import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from simulated_summaries import AWKWARD, item_named, simulate

from repass.report.draw import draw_item
from repass.summaries import read_summary


def test_a_table_shows_each_optimum_and_marks_rows_where_some_c_does_not_fit(drawn):
    markdown = (drawn / "wang2016/table4.md").read_text(encoding="utf-8")
    assert "| NA | 1,000 | 0.5 | 0.25–0.75 | 12.00 ± 0.10 | 14.50 ± 0.10 |" in markdown
    assert "|  | †4,000 | 0.5 | 0.25–0.75 | 10.50 ± 0.10 | – |" in markdown
    assert "c ≥ 0.5" in markdown


def test_a_tables_csv_has_its_own_rows_of_the_summary(drawn):
    table = read_summary(drawn / "wang2016/table5.csv")
    assert list(table["dataset"]) == [AWKWARD] * 3 + ["NA"] * 3
    assert set(zip(table["solver"], table["sampling"], strict=True)) == {("svrg", "permutation")}


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex, pdftotext"
)
@pytest.mark.parametrize("encoding", ["OT1", "T1"])
def test_latex_tables_compile_and_keep_names_as_text(tmp_path, encoding):
    names = [AWKWARD, r"[a]\input{x}--#|", '*é~^`"']
    simulate(tmp_path, names)
    tables = [f"wang2016/table{name}" for name in (1, 2, 3, 4, 5, "_sgd", "_sag_permutation")]
    for table in tables:
        draw_item(tmp_path, item_named(table).module, table)
    (tmp_path / "all.tex").write_text(
        rf"\documentclass{{article}}\usepackage[{encoding}]{{fontenc}}\usepackage{{booktabs}}"
        r"\begin{document}"
        + "".join(rf"\input{{{table}}}\clearpage" for table in tables)
        + r"\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    subprocess.run(command, cwd=tmp_path, check=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "all.pdf", "-"], encoding="utf-8")
    # OT1 draws an underscore as a rule, which is not text.
    shown = AWKWARD if encoding == "T1" else AWKWARD.replace("_", " ")
    assert text.count(shown) == text.count(names[1]) == len(tables)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_published_tables_fit_the_width_of_an_article(tmp_path):
    tables = sorted((Path(__file__).parents[2] / "figures").glob("*/*.tex"))
    body = "".join(rf"{path.read_text('utf-8')}\clearpage" for path in tables)
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(rf"{start}{body}\end{{document}}", "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    assert tables and b"Overfull" not in subprocess.check_output(command, cwd=tmp_path)


def test_a_tables_csv_guards_against_formulas_alone(tmp_path):
    item = item_named("wang2016/table2")
    draw_item(simulate(tmp_path, ["=1+1", "-x", "007", "a=b"]), item.module, item.name)
    names = pd.read_csv(tmp_path / "wang2016/table2.csv")["dataset"]
    assert list(names) == ["'=1+1", "'-x", "007", "a=b"]


def test_table1_gives_the_errors_of_each_sampling(drawn):
    markdown = (drawn / "wang2016/table1.md").read_text(encoding="utf-8")
    assert "| NA | 1,000 |" + " 0.5 | 0.25–0.75 | 12.00 | 14.50 |" * 2 in markdown
    assert "| Optimal c, iid | Range | Error | Fresh | Optimal c, permutation |" in markdown
    assert "standard errors are at most 0.10" in markdown


def test_the_verdicts_are_a_table_with_files_of_its_own(drawn):
    row = read_summary(drawn / "beyond/table_verdicts.csv").set_index("claim").loc["W2"]
    assert list(row[["verdict", "tests", "passed", "median"]]) == ["reproduced", 2, 2, 0.5]
    assert "2 of 2 passed" in (drawn / "beyond/table_verdicts.tex").read_text("utf-8")


def test_each_latex_table_has_its_own_label_after_its_caption(drawn):
    tables = list(drawn.glob("*/*.tex"))
    assert len(tables) == 8
    for path in tables:
        after = path.read_text(encoding="utf-8").partition(r"\caption")[2]
        assert rf"\label{{tab:{path.parent.name}-{path.stem}}}" in after
