"""The README and docs/ tell the truth: their examples run, and their numbers are the CSVs'."""

import pkgutil
import re
import shlex
import sys
from pathlib import Path

import pandas as pd
import pytest
from tables import customers
from tiny_workflow import ROOT, write_data

import repass
from repass.pipeline.cli import main
from repass.solvers.losses import CLASSIFYING, REGRESSING
from repass.solvers.metrics import METRICS

PAGES = {
    page.name: (page, page.read_text("utf-8"))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# (\S+\.(?:py|yaml))\n")  # an example to be saved starts with its name


def text(page):
    return " ".join(PAGES[page][1].split())


def blocks(language):
    found = [block for _, page in PAGES.values() for block in FENCE.findall(page)]
    return [code for kind, code in found if kind == language]


def commands():
    """The arguments to `repass` of each command in a block or in a sentence."""
    lines = "".join(blocks("sh")).splitlines()
    lines += [line for page in PAGES for line in re.findall(r"`(\./run[^`]*)`", text(page))]
    found = set()
    for line in lines:
        words = [
            word for word in shlex.split(line, comments=True) if not re.match("[A-Z_]+=", word)
        ]
        if words[0] == "repass" or words[:2] == ["./run", "study"]:
            found.add(shlex.join(words[1:]))
        elif words[0] == "./run" and words[1:] != ["test"]:
            found.add(shlex.join(["run", *words[1:]]))
    return sorted(found)


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """The folder of someone who has saved every example, and has the data that they name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("data").mkdir()
    for name in ["a9a", "a9a.t", "data/spam.txt"]:
        write_data(Path(name), seed=0)
    for name in ["customers.csv", "data/sales.csv", "my.csv"]:
        customers(200).to_csv(name)
    for code in blocks("python") + blocks("yaml"):
        if name := FILE_NAME.match(code):
            Path(name[1]).write_text(code, "utf-8")


SCRIPTS = [code for code in blocks("python") if not FILE_NAME.match(code)]


@pytest.mark.parametrize("code", SCRIPTS, ids=range(len(SCRIPTS)))
@pytest.mark.filterwarnings("error")
def test_a_python_example_prints_what_its_comments_say(code, reader, capsys):
    exec(code, {})
    promised = re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("name", [FILE_NAME.match(code)[1] for code in blocks("yaml")])
def test_a_yaml_example_is_accepted_and_changes_the_settings(name, reader):
    assert repass.load_settings("quick", name) != repass.load_settings("quick")


def test_the_outside_solver_learns_about_as_well_as_sdca(reader):
    small = {"wang2016": {"budgets": [2000], "c": [0.5], "samplings": ["iid"]}}
    settings = repass.load_settings("demo", "decaying.yaml", small)
    data = repass.load_dataset("synthetic-dense", settings.datasets["synthetic-dense"])
    sdca, decaying = (
        repass.measure_sweep(data, settings.sweep(solver), settings.seed, [0]).error.min()
        for solver in settings.wang2016.solvers
    )
    assert decaying < sdca + 0.05 < 0.2  # a tenth of the labels are flipped


def test_the_file_format_example_is_read_as_described(tmp_path):
    (tmp_path / "rows").write_text(FENCE.search(PAGES["data.md"][1])[2], "utf-8")
    X, y = repass.read_libsvm(tmp_path / "rows")
    assert X.toarray().tolist() == [[0.5, 0, 2], [0, 1e-3, 0], [0, 0, 0]]
    assert y.tolist() == [1, -1, -1]


@pytest.mark.parametrize("command", commands())
def test_a_command_has_valid_options_targets_and_settings(command, reader, monkeypatch):
    """All but the work itself, which starts at the two functions that are replaced."""
    started = []

    def start(options, _):
        started.append(repass.load_settings("full", *options.configfile or []))
        return True

    monkeypatch.setattr("snakemake.cli.args_to_api", start)
    monkeypatch.setattr("repass.report.document.redraw", started.append)
    monkeypatch.setattr(sys, "argv", ["repass", *shlex.split(command)])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert (stopped.value.code, len(started)) == (0, 1)


def anchors(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    slugs = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a id="(.*?)"', prose))


@pytest.mark.parametrize("name", PAGES)
def test_relative_links_and_anchors_resolve(name):
    page, content = PAGES[name]
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", content)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    assert name == "README.md" or f"(docs/{name})" in text("README.md")


@pytest.mark.parametrize("name", repass.__all__)
def test_every_name_argument_and_fitted_attribute_is_described(name):
    page = text("library.md") + text("own-data.md") + text("data.md")
    assert re.search(rf"[`.]{name}[`(]", page)
    if hasattr(estimator := getattr(repass, name), "predict"):
        model = estimator(random_state=0).fit([[-1], [1]] * 5, [0, 1] * 5)
        assert [key for key in vars(model) if key[0] != "_" and f"`{key}`" not in page] == []


def test_every_loss_and_metric_is_named():
    assert all(f'`"{name}"`' in text("library.md") for name in CLASSIFYING | REGRESSING)
    assert all(f"`{name}`" in text("workflow.md") for name in CLASSIFYING | METRICS)


def csv(name):
    return pd.read_csv(ROOT / "figures" / name)


def test_the_stable_columns_and_solver_names_exist():
    page = text("stability.md")
    tables = re.findall(r"\| `(\S+\.csv)` \| (.*?) \|", page)
    names = re.findall(r"`((?:compiling|rows|solver|facts|weighting)\.\w+)`", page)
    assert tables and names
    for name, columns in tables:
        assert set(columns.split(", ")) <= set(csv(name))
    assert all(callable(pkgutil.resolve_name(f"repass.solvers.{name}")) for name in names)


WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def says(*phrases):
    readme = text("README.md").lower()
    assert [phrase for phrase in phrases if phrase.lower() not in readme] == []


def test_the_readme_counts_the_verdicts():
    claims = csv("claims.csv")
    overall = claims.groupby("claim")["overall_verdict"].first()
    count, passed = overall.value_counts(), claims["verdict"].eq("reproduced").groupby(claims.claim)
    first = claims[~claims["added_later"]].groupby("claim")["claim_verdict"].first()
    says(
        f"{first.eq('reproduced').sum()} of {len(first)} reproduce",
        f"Of {len(overall)} claims, **{count['reproduced']} reproduce, {count['mixed']} are mixed,"
        f" {count['not reproduced']} does not reproduce"
        f" and {count['inconclusive']} are inconclusive**",
        f"{WORDS[count['mixed']]} claims did not reproduce everywhere",
        f"{WORDS[count['inconclusive']]} claims stay open",
        f"in {passed.sum()['W8']} of {passed.size()['W8']} tests",
        f"passes {passed.sum()['W2']} of its {passed.size()['W2']} tests",
        f"agree with {WORDS[overall['L4':'L7'].eq('reproduced').sum()]} of lei2018's theorems",
    )
    assert set(overall[["L1", "W1", "W4", "W11"]]) == {"reproduced"}
    assert set(overall.index[overall == "mixed"]) == {"W5", "W7", "W8", "W10"}
    assert passed.any()[overall == "inconclusive"].all()
    best = claims.query("claim == 'W12'")["note"].str.extract(r"λ is (.*)\.")[0].astype(float)
    assert overall["W12"] == "not reproduced" and best.max() < 0.01
    rises = claims[claims["case"].str.startswith("the primal rises")]["estimate"]
    assert list(rises > 0) == [True, True, False, False, False]


def test_the_readme_says_how_far_the_verdicts_hold():
    variants, standing = csv("beyond/variants.csv"), csv("beyond/robustness.csv")
    passed = variants["verdict"].eq("reproduced").groupby([variants.claim, variants.variant])
    controls = standing.query("rules == 'all'")["control"].value_counts()
    says(
        "{} fail, {} are mixed and {} are inconclusive.".format(
            *controls[["not reproduced", "mixed", "inconclusive"]]
        ),
        f"under {variants['variant'].nunique() - 1} variants",
        f"passes {passed.sum()['W2', 'averaged']} of its {passed.size()['W2', 'averaged']} tests, "
        f"against {passed.sum()['W2', 'baseline']} on",
    )
    assert not standing["control"].isin(["reproduced", "not tested"]).any()
    assert standing.query("rules == 'all'")["reversed_by"].isna().all()
    svrg = variants.query("claim == 'W7' and variant.str.startswith('svrg')")
    assert set(svrg["verdict"]) == {"not reproduced"}
    failed = csv("claims.csv").query("claim in ['W5', 'W8'] and verdict == 'not reproduced'")
    assert not failed["dataset"].isin(["covtype", "svmguide1"]).any()
    (rise,) = variants.query("variant == 'example-lambda' and case == 'the primal rises'").estimate
    assert rise < 0


def test_the_readme_says_where_the_mixed_claims_hold():
    claims, optima = csv("claims.csv"), csv("wang2016/optima.csv")
    for claim, wording in [("W7", "half of the budget"), ("W5", "the whole budget")]:
        held = claims.query(f"claim == '{claim}' and verdict == 'reproduced'")["dataset"].unique()
        says(f"just under {wording}.* This holds on {' and '.join(held)}.")
    (failed,) = claims.query("claim == 'W8' and verdict == 'not reproduced'").itertuples()
    solver, sampling, _ = failed.case.split(", ")
    says(f"fails for {solver} on {failed.dataset}, but only with {sampling} sampling")

    svrg = optima.query("solver == 'svrg'").groupby("dataset")["c"]
    assert svrg.median()["covtype"] < 0.25 and svrg.min()["w8a"] > 0.9
    sdca = optima.query("solver == 'sdca' and sampling == 'permutation' and dataset == 'w8a'")["c"]
    assert sdca.max() == 1
    says(f"the whole budget or about {sdca[sdca < 1].median():.0%}")


def test_the_readme_quotes_the_study_of_averaging():
    advice, frame = csv("advice.csv"), csv("beyond/strategies.csv").query("equal == 'evaluations'")
    last, tail = (frame[frame.strategy == name] for name in ("recycling", "averaged recycling"))
    shares = advice["rows_needed"] / advice["fresh_rows_needed"]
    says(
        f"{WORDS[advice.dataset.nunique()]} datasets at up to {WORDS[advice.budget.nunique()]} ",
        f"{len(advice)} cases, with {advice.repeats.min()} repeats",
        f"in {sum(last.gain_low > 0)} cases and loses to it in {sum(last.gain_high < 0)}, "
        f"by up to {-100 * last.gain.min():.1f} points",
        f"in {sum(tail.gain_low > 0)} cases, by at most {100 * tail.gain.max():.2f} points",
        f"needs {shares.median():.0%} of the rows",
        f"from {shares.min():.0%} to {shares.max():.0%}",
        f"{sum(advice.needed_excess > 0.01 * advice.needed_fresh_error)} of the choices miss",
        f"SAGA's in {sum(advice.fresh_solver == 'saga')} cases",
    )


def test_the_readme_quotes_the_twins_and_passes():
    twins = csv("datasets.csv").query("twin_share > 0.1")
    says(
        "on {}, {} and {}, ".format(*sorted(set(twins["dataset"])))
        + f"{twins['twin_share'].min():.0%} to {twins['twin_share'].max():.0%} of the test rows",
        f"through {csv('lei2018/figure1.csv')['passes'].max():,.0f} passes",
        f"the {csv('datasets.csv').set_index('dataset')['rows']['gisette-1k']:,}-row file",
    )
    optima = csv("wang2016/optima.csv").query("solver in ['sag', 'svrg']")
    keys = ["dataset", "solver", "sampling", "budget", "c"]
    chosen = optima[keys].merge(csv("wang2016/curves.csv"))
    assert chosen[["lambda_edge", "step_edge"]].notna().any(axis=1).mean() > 0.5


def test_the_readme_takes_its_speed_from_the_run_and_the_performance_page():
    curves, grids = csv("wang2016/curves.csv"), repass.load_settings().wang2016.grids
    points = {name: len(grid.lambdas) * max(len(grid.steps), 1) for name, grid in grids.items()}
    models = curves["solver"].map(points).groupby(curves["dataset"]).sum().max()
    page = text("performance.md")
    _, *seconds = sorted(map(float, re.search(r"\| Now \| (.*?) \| \|", page)[1].split(" | ")))
    says(
        f"trains {models:,} models in {seconds[0]:.1f} to {seconds[-1]:.1f} core-seconds",
        "takes " + re.search(r"takes \*\*(\d+ minutes)\*\* from nothing", page)[1],
        re.search(r"geometric mean is (\d+×)", page)[1] + " faster",
    )


def test_the_costs_for_equal_time_are_the_measured_ones():
    costs = repass.load_settings().beyond.nanoseconds.values()
    for output in ("last", "tail"):
        row = " | ".join(f"{cost[output]:.2f}" for cost in costs)
        assert f"| `{output}` | {row} |" in text("performance.md")
