"""The format comes first, nothing is guessed in silence, and the user can overrule any kind."""

import ast
import csv
import gzip
import io
import re
import shlex
import zipfile
from argparse import ArgumentParser
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import issparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import repass
from repass.data import text
from repass.data.labels import tidy_labels
from repass.errors import InputError
from repass.pipeline.table_options import add_table_options, table_options
from repass.plans.datasets import Source

ROWS = range(40)
LABELS = ["yes", "no"] * 20


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def saved(tmp_path):
    def saved(rows, **dialect):
        if isinstance(rows, dict):
            rows = [[*rows], *zip(*rows.values(), strict=True)]
        with (tmp_path / "t.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, **dialect).writerows(rows)
        return tmp_path / "t.csv"

    return saved


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets, edit=lambda sheets: None):
        with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "d/m/yy"}) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
            edit(book.worksheets())
        return tmp_path / "t.xlsx"

    return workbook


def kind(values, name="it"):
    return repass.column_kinds(pd.DataFrame({name: values}))[name].name


def as_read(X, name):
    return repass.table_encoder(flags=[name]).fit_transform(X)[:, 0].tolist()


def model(**options):
    return make_pipeline(repass.table_encoder(**options), LogisticRegression(C=100))


# The format comes first.

TEXTS = st.text("ab1é€0. ,;|\t\"'\n\r-?\\#=", max_size=8).map(lambda cell: cell or None)
NUMBERS = st.none() | st.integers(-(10**9), 10**9).map(lambda number: number / 16)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(TEXTS, NUMBERS, TEXTS), min_size=1, max_size=14),
    st.permutations(["a", "x", "b", "y"]),
    st.sampled_from(["csv", "pandas", "xlsx", "parquet"]),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["y", None]),
)
def test_what_a_standard_writer_saved_comes_back(
    tmp_path_factory, rows, order, writer, separator, quoting, target
):
    rows = [("text", 0.5, "more text"), *rows]  # so that each column has one type
    frame = pd.DataFrame(rows, columns=[*"axb"]).assign(y="label")[order]
    path = tmp_path_factory.getbasetemp() / f"written.{writer}"
    cells = frame.astype(object).where(frame.notna(), None)
    if writer == "csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=separator, quoting=quoting).writerows([order, *cells.values])
    elif writer == "pandas":
        frame.to_csv(path, index=False, sep=separator, quoting=quoting, lineterminator="\r\n")
    elif writer == "xlsx":
        options = {"options": {"strings_to_formulas": False}}
        frame.to_excel(path, index=False, engine="xlsxwriter", engine_kwargs=options)
    else:
        frame.to_parquet(path)
    read = repass.read_table(path, target=target)
    read = (read[0].assign(y=read[1]) if target else read)[order]
    assert read.astype(object).where(read.notna(), None).values.tolist() == cells.values.tolist()


@pytest.mark.parametrize(
    "cell", ["1 High St\nLeeds,Yorkshire,UK", "a\n2,no,b\n3,yes,c\n4,no,d", "a;b\nc;d\ne;f\ng;h"]
)
def test_a_valid_file_is_never_mended(saved, cell):
    X, y = repass.read_table(saved({"n": ROWS, "y": LABELS, "at": [cell] * 40}), target="y")
    assert (X["at"].tolist(), y.tolist()) == ([cell] * 40, LABELS)


def test_a_cell_cannot_name_the_files_encoding(saved):
    cells = ["<meta charset=windows-1252>", "5 €"]
    assert repass.read_table(saved({"a": cells}))["a"].tolist() == cells


def test_repeated_names_become_distinct(saved):
    X = repass.read_table(saved([["a", "a", "a.1", "a", ""], [1, 2, 3, 4, 5]]))
    assert X.columns.is_unique and X.iloc[0].tolist() == [1, 2, 3, 4, 5]
    assert (X["a"][0], X["a.1"][0]) == (1, 3)


SALES = [["north" if k < 20 else "south", 3 + k % 7, 1.5 * k, LABELS[k]] for k in ROWS]
HEADER = ["region", "units", "price", "y"]


def total(name, rows):
    return [name, sum(row[1] for row in rows), sum(row[2] for row in rows), "n/a"]


LAYOUTS = {
    "units": [["", "pieces", "EUR", ""], *SALES],
    "no units": [["", "-", "-", ""], *SALES],
    "questions": [["Where?", "How many?", "At what price?", "Won?"], [*"abcd"], *SALES],
    "subtotals": [*SALES[:20], ["Subtotal", 1, 2, ""], *SALES[20:], ["Subtotal", 3, 4, ""]],
    "sums": [
        *SALES[:20],
        total("north total", SALES[:20]),
        *SALES[20:],
        total("Total south", SALES[20:]),
        total("Grand Total", SALES),
    ],
    "notes": [*SALES, total("Total", SALES), [], ["Confidential"], ["", "Source: our books"]],
}


@pytest.mark.parametrize("target", ["y", None])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_rows_that_are_not_data_are_skipped(saved, workbook, layout, target):
    rows = [["Sales"], ["Exported", "today"], HEADER, *LAYOUTS[layout]]
    for path in (saved(rows), workbook({"data": rows})):
        read = repass.read_table(path, target=target)
        assert (read[0].assign(y=read[1]) if target else read).values.tolist() == SALES


def test_a_german_export_with_subtotals_is_read_without_a_question(saved):
    def row(name, units, price, day="", label=""):
        return [
            day,
            name,
            f"{units:,}".replace(",", "."),
            f"{price:.2f} €".replace(".", ","),
            label,
        ]

    rows = [row("Nord", 250 * (k % 7), k / 4, f"{k % 12 + 1:02}.03.2024", LABELS[k]) for k in ROWS]
    sums = [sum(250 * (k % 7) for k in part) for part in (ROWS[:20], ROWS[20:], ROWS)]
    totals = [row("Nord Ergebnis", sums[0], 0), row("Nord Ergebnis", sums[1], 0)]
    body = [*rows[:20], totals[0], *rows[20:], totals[1], row("Gesamtergebnis", sums[2], 0)]
    path = saved([["", "Ort", "Stück", "Preis", "y"], *body], delimiter=";")
    X, y = repass.read_table(path, target="y")
    assert (y.tolist(), as_read(X, "Stück")) == (LABELS, [250 * (k % 7) for k in ROWS])
    assert repass.column_kinds(X, y)["Unnamed: 0"].name == "dates"


def test_a_first_row_that_is_narrower_than_the_numbers_below_is_no_title(saved):
    with pytest.raises(InputError, match=r"line 2 .*3 cells, but the header has 2"):
        repass.read_table(saved([["a", "b"], [1, 2, 3], [4, 5, 6], [7, 8, 9]]))


def test_a_category_that_is_called_total_is_data(saved):
    rows = [[["Total", "Subtotal", "total loss"][k % 3], 1 + k % 2, k, LABELS[k]] for k in ROWS]
    assert repass.read_table(saved([HEADER, *rows])).values.tolist() == rows


@pytest.mark.parametrize("last", [["total rubbish", "no"], ["", "did not say"]])
def test_a_last_row_that_is_like_the_others_is_data(saved, last):
    _, y = repass.read_table(saved([["text", "y"], ["good", last[1]], last]), target="y")
    assert y.tolist() == [last[1]] * 2


def test_questions_above_nothing_but_answers_are_skipped(saved):
    rows = [["q", "y"], ["How was it?", "Again?"], *[["good", "yes"], ["bad", "no"]] * 9]
    assert repass.read_table(saved(rows)).values.tolist() == rows[2:]


def test_one_columns_commas_make_no_thousands_of_anothers_points(saved):
    X = repass.read_table(saved({"x": [1.125, 2, 1.375], "fee": ["1,50 €", "2,75 €", "3,00 €"]}))
    with pytest.raises(InputError, match=r"'x', '1\.125' in row 1 may hold a decimal mark"):
        repass.table_encoder().fit(X)


def test_a_hidden_sheet_is_read_only_by_its_name(workbook):
    def hide(sheets):
        sheets[1].activate()
        sheets[0].hide()

    path = workbook({"draft": [HEADER, *SALES[:5]], "final": [HEADER, *SALES]}, hide)
    assert len(repass.read_table(path, target="y")[1]) == len(repass.read_table(path)) == 40
    assert len(repass.read_table(path, sheet="draft")) == 5


def test_merged_cells_fill_every_row_and_a_stray_cell_is_nothing(workbook):
    def edit(sheets):
        sheets[0].merge_range("A2:A21", "north")
        sheets[0].merge_range("A22:A41", "south")
        sheets[0].write("Z30000", "x")

    assert repass.read_table(workbook({"a": [HEADER, *SALES]}, edit)).values.tolist() == SALES


def test_typed_cells_never_pass_through_text(workbook):
    rows = [[1.125, "1,50 €", 1.125, date(2024, 2, 1)], [2, "2,75 €", "2,5", "13/02/2024"]]
    X = repass.read_table(workbook({"a": [["x", "fee", "both", "day"], *rows]}))
    assert [as_read(X, name) for name in X.columns[:3]] == [[1.125, 2], [1.5, 2.75], [1.125, 2.5]]
    assert repass.column_kinds(X)["day"].name == "dates"


def test_a_table_past_the_limit_is_refused(tmp_path, workbook, monkeypatch):
    far = workbook({"a": [HEADER, *SALES]}, lambda sheets: sheets[0].write("XFD1048576", "x"))
    with pytest.raises(InputError, match=r"XFD1048576.* limit of 2,000,000,000 bytes"):
        repass.read_table(far)
    monkeypatch.setattr(text, "BLOCK_BYTES", 10)
    monkeypatch.setattr(text, "MAX_TABLE_BYTES", 5000)
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(b"a,b\n" + b"1,2\n" * 999))
    assert len(repass.read_table(tmp_path / "t.csv.gz")) == 999
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 2000))
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("content.xml", " " * 6000)
    pd.DataFrame({"a": [0] * 1000}).to_parquet(tmp_path / "t.parquet")
    for name in ("t.csv.gz", "t.ods", "t.parquet"):
        with pytest.raises(InputError, match=f"{name}: .*limit of 5,000 bytes"):
            repass.read_table(tmp_path / name)


# Nothing that matters is dropped or guessed in silence.


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["27:15:00", "9:30:00", "0:00:30", "1 days 00:00:00"], [98100, 34200, 30, 86400]),
        (["$+12.50", "+$3", "- $ 4", "$-1"], [12.5, 3, -4, -1]),
    ],
)
def test_durations_and_signed_prices_are_numbers(texts, numbers):
    assert kind(texts * 9) == "numbers"
    assert as_read(pd.DataFrame({"it": texts}), "it") == numbers


def test_durations_as_targets_are_seconds_though_they_could_be_times_of_day():
    assert tidy_labels(pd.Series([f"3:{k:02}:00" for k in ROWS])).tolist() == [
        3 * 3600 + 60 * k for k in ROWS
    ]


def test_distinct_incomes_that_decide_the_target_are_numbers(rng):
    X = pd.DataFrame({"income": pd.unique(rng.lognormal(11, 0.6, 300).astype(int))})
    assert repass.column_kinds(X, X["income"] > 60_000)["income"].name == "numbers"


def test_padded_codes_stay_apart_wherever_they_come(saved):
    codes = ["250.1", "401.9"] * 500 + ["003.2", "003.20"]
    X, y = repass.read_table(saved({"a": codes, "y": ["0071", "071"] * 501}), target="y")
    assert (X["a"].tolist(), kind(X["a"]), set(y)) == (codes, "categories", {"0071", "071"})


@pytest.mark.parametrize(
    ("labels", "tidy"),
    [
        (["Yes", "Yes", "yes", "yes.", "No", ""], ["Yes"] * 4 + ["No", None]),
        ([b"good", b"?", b"bad"], ["good", None, "bad"]),
        ([Decimal("1.50"), None, Decimal(2)], [1.5, None, 2.0]),
    ],
)
def test_labels_are_tidied_alike_from_frames_and_files(saved, tmp_path, labels, tidy):
    frame = pd.DataFrame({"x": 1, "y": labels})
    frame.to_parquet(tmp_path / "t.parquet")
    spelt = [label.decode() if isinstance(label, bytes) else label for label in labels]
    paths = tmp_path / "t.parquet", saved({"x": frame["x"], "y": spelt})
    for y in (tidy_labels(frame["y"]), *(repass.read_table(at, target="y")[1] for at in paths)):
        assert y.astype(object).where(y.notna(), None).tolist() == tidy


def test_bytes_are_text_and_lists_are_left_out_by_name():
    lists = pd.array([[1], [2, 3], None], pd.ArrowDtype(pa.list_(pa.int64())))
    encoder = repass.table_encoder().fit(pd.DataFrame({"b": [b"x", b"?", b"y"], "tags": lists}))
    assert encoder.get_feature_names_out().tolist() == ["b_", "b_x", "b_y"]
    assert dict(encoder.treatments_)["tags"] == "left out: it holds neither numbers nor text"


@pytest.mark.parametrize("spell", [lambda times: times, lambda times: times.astype(str)])
def test_times_keep_or_lack_their_zone_as_in_training(spell):
    local = pd.Series(pd.date_range("2024", periods=48, freq="h"))
    zoned = local.dt.tz_localize("Asia/Tokyo")
    for first, later, cause in [(zoned, local, "has no time zone"), (local, zoned, "has a time")]:
        encoder = repass.table_encoder().fit(pd.DataFrame({"t": spell(first)}))
        with pytest.raises(InputError, match=f"'t', '2024.* {cause}"):
            encoder.transform(pd.DataFrame({"t": spell(later)}))


def test_an_id_that_predicts_nothing_is_left_out_and_without_labels_that_is_said(rng):
    X = pd.DataFrame({"ref": range(400), "x": rng.normal(size=400)})
    for y in (X["x"] > 0, X["x"]):
        assert repass.table_encoder().fit(X, y).feature_columns_.tolist() == ["x"]
    with pytest.warns(UserWarning, match="'ref'.* left out.* --kind ref=numbers"):
        repass.table_encoder().fit(X)


@pytest.mark.parametrize("target", [lambda x: x > 240, lambda x: abs(x - 250) < 120, np.sqrt])
def test_a_dose_is_named_and_the_cure_keeps_it(target):
    X = pd.DataFrame({"dose": np.arange(0, 500, 10)})
    with pytest.raises(InputError, match=r"'dose'.* look like ids, yet predict the target"):
        repass.table_encoder().fit(X, target(X["dose"]))
    encoder = repass.table_encoder(kinds={"dose": "numbers"})
    assert np.corrcoef(encoder.fit_transform(X, target(X["dose"]))[:, 0], X["dose"])[0, 1] > 0.999


@pytest.mark.parametrize(("name", "shuffled"), [("customerid", True), ("customer", False)])
def test_scattered_ids_in_a_file_sorted_by_class_are_named(rng, name, shuffled):
    ids = np.sort(rng.choice(10**7, 1000, replace=False))
    X = pd.DataFrame({name: ids, "x": rng.normal(size=1000), "y": np.arange(1000) < 500})
    X = X.sample(frac=1, random_state=0) if shuffled else X
    with pytest.raises(InputError, match=f"--kind {name}=drop"):
        model().fit(X, X.pop("y"))


@pytest.mark.parametrize("space", [" ", ""], ids=["English", "Chinese"])
def test_a_table_of_nothing_but_text_learns_as_well_as_a_list(saved, rng, space):
    words = [f"w{chr(97 + k % 26)}{chr(97 + k // 26)}" for k in range(200)]
    words = np.array(words if space else [chr(0x4E00 + k) for k in range(200)])
    y = np.arange(600) % 2
    bags = [words[rng.integers(0, 170, 10) + 30 * label] for label in y]
    X, _ = repass.read_table(saved({"review": map(space.join, bags), "y": y}), target="y")
    as_list = make_pipeline(TfidfVectorizer(token_pattern=r"\w+"), LogisticRegression(C=100))
    expected = cross_val_score(as_list, [*map(" ".join, bags)], y, cv=2).mean()
    assert cross_val_score(model(), X, y, cv=2).mean() == pytest.approx(expected, abs=0.01)
    assert expected > 0.75 and issparse(repass.table_encoder().fit_transform(X))


def test_a_file_with_no_target_and_one_column_is_read(saved):
    reviews = ["Good, but slow", "fine", 'a "must"; buy it', "two\nlines"]
    assert repass.read_table(saved({"review": reviews}))["review"].tolist() == reviews


@pytest.mark.parametrize("row", [0, 1999], ids=["in training", "in the test"])
def test_one_wild_cell_ruins_no_model_and_is_named(rng, row):
    X = pd.DataFrame({"x": rng.normal(size=2000)})
    y = 3 * X["x"] + rng.normal(size=2000)
    X.loc[row, "x"] = 9999
    fitted = make_pipeline(repass.table_encoder(), LinearRegression()).fit(X[:1000], y[:1000])
    assert ((fitted.predict(X) - y) ** 2).mean() == pytest.approx(1, abs=0.15)
    (caution,) = repass.table_encoder().fit(X).cautions_
    assert f"'x', '9999.0' in row {row + 1} " in caution
    assert not repass.table_encoder().fit(np.exp(1.5 * rng.normal(size=(2000, 9)))).cautions_


def test_kinds_that_are_decided_once_hold_in_every_part():
    X = pd.DataFrame({"day": ["01/02/2024", "01/03/2024", "13/04/2024"], "n": ["1", "2", "3+"]})
    encoder = repass.table_encoder(kinds=repass.column_kinds(X)).fit(X[:2])
    assert [*encoder.get_feature_names_out()[[1, 2, -1]]] == ["day_month_2", "day_month_3", "n_2"]


def test_an_encoder_of_arrays_refuses_another_width(rng):
    encoder = repass.table_encoder().fit(rng.normal(size=(9, 3)))
    for wider in (np.ones((2, 4)), pd.DataFrame(np.ones((2, 4)))):
        with pytest.raises(ValueError, match="4 features"):
            encoder.transform(wider)


@parametrize_with_checks([repass.table_encoder()])
def test_the_encoder_passes_scikit_learns_checks(estimator, check):
    check(estimator)


# The user can overrule any kind.

DAYS = [f"2024-03-{k % 28 + 1:02}" for k in ROWS]
QUESTIONS = {
    "1O5": [f"1O{k % 9}" if k % 13 == 5 else 100 + k % 31 for k in ROWS],
    "45123": [*DAYS[:37], 45123, 45124, 45125],
    "2024-03-02": [day if k % 2 else f"{day}T09:00Z" for k, day in enumerate(DAYS)],
    "500 g": [f"{k} kg" if k % 4 else "500 g" for k in ROWS],
    "19+": [k // 2 if k < 38 else "19+" for k in ROWS],
    "10h20m30s": [f"{10 + k}h20m{30 + k % 9}s" for k in ROWS],
    "inf": [*np.sqrt(ROWS[1:]), np.inf],
    "110/70": [f"{110 + k}/{70 + k % 9}" for k in ROWS],
    "01/02/2024": [f"01/{k % 11 + 2:02}/2024" for k in ROWS],
    "21-03-02": [f"21-03-{k % 30 + 2:02}" for k in ROWS],
    "1.250": ["1.250", "950"] * 20,
    "0": [10 * k for k in ROWS],
}


def cures(message):
    """Each option of the message, as a shell would pass it to the command."""
    parser = ArgumentParser()
    add_table_options(parser)
    words = shlex.split(re.search(r"(--(kind|sheet).*) \(in Python", message)[1])
    options = " ".join(map(shlex.quote, words)).split(" or ")
    return [table_options(parser.parse_args(shlex.split(option))) for option in options]


@pytest.mark.parametrize("name", ["x", "-it's $5 = `a`"])
@pytest.mark.parametrize("cell", QUESTIONS)
def test_each_refusal_names_the_cell_and_cures_that_work_as_shown(saved, cell, name):
    table = {name: QUESTIONS[cell], "other": [*"abcd"] * 10, "y": sorted(LABELS)}
    source = {"files": [str(saved(table, delimiter=";"))], "target": "y"}
    with pytest.raises(InputError, match=re.escape(f"'{cell}' in row")) as refusal:
        repass.load_dataset("t", Source(**source))
    for options in cures(str(refusal.value)):
        width = repass.load_dataset("t", Source(**source, **options)).features
        assert (width == 5) == (options["kinds"][name] == "drop")
    kinds = ast.literal_eval(re.search(r"kinds=(\{.*\})", str(refusal.value))[1])
    X, y = repass.read_table(source["files"][0], target="y")
    assert name in model(kinds=kinds).fit(X, y)[0].feature_columns_


@pytest.mark.parametrize(
    ("stated", "cells", "plain"),
    [
        ("decimal-comma", ["1,250", "2,500", "3"], [1.25, 2.5, 3]),
        ("dates-dmy", ["01/02/24", "01/03/24", "05/03/24"], ["2024-2-1", "2024-3-1", "2024-3-5"]),
        ("dates-mdy", ["01/02/24", "01/03/24", "05/03/24"], ["2024-1-2", "2024-1-3", "2024-5-3"]),
        (
            "dates-ymd",
            ["01/02/24", "01/03/24", "05/03/24"],
            ["2001-2-24", "2001-3-24", "2005-3-24"],
        ),
        ("categories", ["1.1", "1.10", "2"], [*"abc"]),
        ("numbers", ["007", "010", "1O5"], [7, 10, None]),
    ],
)
def test_a_stated_kind_is_kept_for_later_files(saved, stated, cells, plain):
    path = saved({"x": cells})
    encoder = repass.table_encoder().fit(repass.read_table(path, kinds={"x": stated}))
    expected = repass.table_encoder().fit_transform(pd.DataFrame({"x": plain}))
    later = pd.DataFrame({"x": cells}) if stated == "categories" else repass.read_table(path)
    np.testing.assert_allclose(encoder.transform(later), expected)


def test_a_slip_in_a_later_file_is_cured_when_that_file_is_read(saved):
    encoder = repass.table_encoder().fit(pd.DataFrame({"x": np.sqrt(ROWS)}))
    path = saved({"x": ["2", "1O5"]})
    with pytest.raises(InputError, match="'1O5' in row 2") as refusal:
        encoder.transform(repass.read_table(path))
    assert encoder.transform(repass.read_table(path, **cures(str(refusal.value))[0])).size == 2


def test_a_slip_among_the_targets_is_named(saved):
    path = saved({"x": [1] * 61, "y": [*range(60), "1O5"]})
    with pytest.raises(InputError, match="'y', '1O5' in row 61") as refusal:
        repass.read_table(path, target="y")
    numbers, classes = cures(str(refusal.value))[:2]
    assert repass.read_table(path, target="y", **numbers)[1].count() == 60
    assert tidy_labels(repass.read_table(path, target="y", **classes)[1]).nunique() == 61


def test_two_sheets_with_the_target_are_a_question(workbook):
    path = workbook({"2023": [HEADER, *SALES[:5]], "Ann's 2024": [HEADER, *SALES]})
    for sheet in (None, "2025"):
        with pytest.raises(InputError, match="sheet") as refusal:
            repass.read_table(path, target="y", sheet=sheet)
        assert [len(repass.read_table(path, **cure)) for cure in cures(str(refusal.value))] == [
            5,
            40,
        ]


def test_two_stray_quotes_that_take_in_many_rows_are_a_question(tmp_path):
    body = io.StringIO()
    csv.writer(body).writerows([HEADER, *SALES])
    (path := tmp_path / "t.csv").write_text(
        body.getvalue().replace("north", '"north', 1).replace("south", 'south"', 1), newline=""
    )
    with pytest.raises(
        InputError, match=r"'region', 'north,3.* in row 1 takes whole rows"
    ) as refusal:
        repass.read_table(path)
    assert len(repass.read_table(path, **cures(str(refusal.value))[0])) == 20


def test_columns_are_dropped_by_name_and_a_wrong_name_or_kind_is_refused(saved):
    path = saved([HEADER, *SALES])
    assert [*repass.read_table(path, drop=["Units ", "y"])] == ["region", "price"]
    with pytest.raises(InputError, match=r"no column 'unit'\. The columns are 'region'"):
        repass.read_table(path, drop=["unit"])
    with pytest.raises(InputError, match=r"'text' is no kind for 'units'\. Use numbers"):
        repass.table_encoder().fit(repass.read_table(path, kinds={"units": "text"}))
    with pytest.raises(InputError, match="'north' in row 1 and the others are not dates"):
        repass.table_encoder().fit(repass.read_table(path, kinds={"region": "dates"}))
