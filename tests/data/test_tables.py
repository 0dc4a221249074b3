"""Table files, as people and their programs save them."""

import csv
import gzip
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from tables import customers

import repass
from repass.plans.datasets import Source

TABLE = customers(60).assign(since=pd.date_range("2021-03-01", periods=60, freq="11D"))
CLEAN = TABLE.to_csv(index=False)
TABS = TABLE.to_csv(index=False, sep="\t")
GERMAN = TABLE.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
HEADER, _, BODY = CLEAN.partition("\n")


@pytest.fixture
def save(tmp_path):
    def save(content, name="t.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def features(X):
    return csr_matrix(repass.table_encoder().fit_transform(X)).toarray()


def load(path, **options):
    return repass.load_dataset("t", Source(files=[str(path)], **{"target": "status", **options}))


def assert_is_the_table(*paths, **options):
    X, y = repass.read_table(*paths, target="status", **options)
    assert y.tolist() == TABLE["status"].tolist()
    np.testing.assert_allclose(features(X), features(TABLE.drop(columns="status")), atol=1e-12)


SAVED = {
    "clean": CLEAN,
    "tabs": TABS,
    "bars": TABLE.to_csv(index=False, sep="|"),
    "decimal commas": GERMAN,
    "a comma in a name": GERMAN.replace("yearly income", "income, EUR, yearly, gross"),
    "a name on two lines": CLEAN.replace("yearly income", '"yearly\nincome"'),
    "all quoted": TABLE.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "spaces": TABLE.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).replace(",", ", "),
    "row numbers": TABLE.to_csv(),
    "gaps": TABLE.to_csv(index=False, na_rep="#N/A"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": "\n\n" + CLEAN.replace("\n", "\r"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": TABS.encode("utf-16"),
    "decomposed": CLEAN.replace("é", "e\u0301", 1),
    "title": "Customers, by status\n\n" + CLEAN,
    "padded title": "status,,,,,,,\n,,,,,,,\n" + CLEAN,
    "sep line": "sep=;\n" + GERMAN,
    "capital target": CLEAN.replace("status", " Status"),
    "every line ends in a comma": CLEAN.replace("\n", ",\n"),
    "every row ends in a comma": "n,"
    + TABLE.to_csv().replace("\n", ",\n")[1:].replace(",\n", "\n", 1),
    "empty rows": CLEAN.replace("\nC000007", "\n\n,,,,,,,\nC000007") + ",,,,,,,\n\n",
    "repeated header": CLEAN.replace("\nC000007", f"\n{HEADER}\nC000007"),
    "totals and notes": CLEAN + "Total,900,1e6,,,,,\n\nSource: our books\n",
    "a cell on two lines": CLEAN.replace("C000007", '"C,\n""7"""'),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_it_is_the_table_in_memory(save, how):
    assert_is_the_table(save(SAVED[how]))


def test_a_spreadsheet_is_read_from_the_sheet_that_has_the_target(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame({"About": ["Our customers"]}).to_excel(book, sheet_name="notes")
        TABLE.to_excel(book, sheet_name="data", index=False, startrow=2, startcol=1)
        book.sheets["data"].write(0, 0, "Customers")
    assert_is_the_table(tmp_path / "t.xlsx")


def test_files_are_pooled_and_a_parquet_index_is_a_column(save, tmp_path):
    TABLE[:20].set_index(["id", "age"]).to_parquet(tmp_path / "a.parquet")
    rest = save(gzip.compress(TABLE[20:].to_csv(index=False).encode()), "b.csv.gz")
    assert_is_the_table(tmp_path / "a.parquet", rest)
    TABLE.drop(columns="age").to_parquet(tmp_path / "c.parquet")
    with pytest.raises(ValueError, match="only one has the column 'age'"):
        repass.read_table(rest, tmp_path / "c.parquet", target="status")


@given(st.lists(st.text('aé€ ,;"\t', max_size=6), min_size=3, max_size=9), st.data())
def test_what_a_csv_writer_wrote_comes_back(tmp_path_factory, words, data):
    frame = pd.DataFrame({"n": range(len(words)), "text": [f"x{w}x" for w in words], "y": "b"})
    encoding = data.draw(st.sampled_from(["utf-8", "cp1252", "utf-16"]))
    path = tmp_path_factory.getbasetemp() / "written.csv"
    frame.to_csv(path, index=False, sep=data.draw(st.sampled_from(",;\t")), encoding=encoding)
    assert repass.read_table(path, target="y")[0]["text"].tolist() == frame["text"].tolist()


def test_a_label_that_is_also_the_targets_name_is_no_header(save):
    X, y = repass.read_table(save(",x,spam\n0,5,ham\n1,7,spam\n"), target="spam")
    assert (X["x"].tolist(), y.tolist()) == ([5, 7], ["ham", "spam"])


def test_the_exact_name_is_the_target(save):
    assert repass.read_table(save("Y,y.1,y\n1,2,3\n"), target="y")[1].tolist() == [3]


def test_reviews_keep_their_line_breaks(save):
    X, y = repass.read_table(save('text,y\n"Good, but\nslow",a\nfine,b\n'), target="y")
    assert (X["text"].tolist(), y.tolist()) == (["Good, but\nslow", "fine"], ["a", "b"])
    X, _ = repass.read_table(save('y,a,b,text\n0,1,2,"So:\nx,x,x,x,x"\n'), target="y")
    assert X["text"].tolist() == ["So:\nx,x,x,x,x"]


@pytest.mark.parametrize("codes", [("08651", "10001", "94105"), ('"2865"', '"1001"', '"9410"')])
def test_postcodes_are_categories_however_a_later_table_has_them(save, codes):
    X, _ = repass.read_table(save("area,y\n" + "".join(f"{c},a\n" for c in codes) * 9), target="y")
    encoder = repass.table_encoder().fit(X)
    later = pd.DataFrame({"area": [float(code.strip('"')) for code in codes]})
    assert encoder.transform(later).tolist() == encoder.transform(X[:3]).tolist()
    assert sorted(encoder.transform(later).tolist()) == [[0, 0, 1], [0, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize(("cell", "mark", "other"), [("1.250", ".", ","), ("1,250", ",", ".")])
def test_a_number_with_two_readings_is_refused_with_a_cure_that_works(save, cell, mark, other):
    path = save(f"x;status\n950;a\n{cell};b\n")
    with pytest.raises(ValueError, match=f"t.csv: .*'x', '{cell}' in row 2 .* --decimal"):
        load(path)
    assert load(path, decimal=mark).values[0] == 1  # 950 is the larger
    assert load(path, decimal=other).values[0] == -1


def test_another_column_or_the_training_file_settles_the_decimal_mark(save):
    X, _ = repass.read_table(save("x;z;y\n950;0,5;a\n1.250;2;b\n"), target="y")
    encoder = repass.table_encoder().fit(X)
    later, _ = repass.read_table(save("x;z;y\n1.400;2;a\n"), target="y")
    assert encoder.transform(later).tolist() == [[2, 1]]


REFUSED = {
    "'1.250' in row 2 may hold": "x;z;status\n950;0.5;a\n1.250;2.5;b\n",
    "'1.250' in row 1 may hold": "x;status\n1.250;a\n2.300;b\n",
    "no column 'status'. The columns are 'id', 'age'": CLEAN.replace("status", "state"),
    "more than one column 'status'": CLEAN.replace("rate", "status"),
    "'rate', '12 kg' in row 60": TABLE.assign(rate=[*range(59), "12 kg"]).to_csv(),
    "'rate', 'inf' in row 60": TABLE.assign(rate=[0.5] * 59 + [np.inf]).to_csv(),
    "3 classes .* --positive LABEL": TABLE.assign(status=[*"abc"] * 20).to_csv(),
    "one class": TABLE.assign(status="a").to_csv(),
    "no column can be learnt": TABLE[["id", "status"]].to_csv(index=False),
    "line 63 .*9 cells, but the header has 8": "Title\n" + CLEAN + "a,b,c,d,e,f,g,h,i\n",
    "line 62 .*quote": CLEAN + '"a,b\nc,d\n',
    "line 9 is not a row": TABS.replace("C000007", '"C000007'),
    "not text in UTF-8": gzip.compress(CLEAN.encode()),
    "no row": HEADER,
    "empty": "",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(save, cause):
    with pytest.raises(ValueError, match=f"t.csv: .*{cause}"):
        load(save(REFUSED[cause]))


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.csv.gz"])
def test_a_file_that_is_not_what_its_name_says_is_refused(save, name):
    with pytest.raises(repass.errors.InputError, match=name):
        load(save(CLEAN, name))


@pytest.mark.parametrize(
    ("labels", "positive", "shown", "signs"),
    [
        (["no", "no", "yes"], None, "'yes'", [-1, -1, 1]),
        (["left", "stayed", "stayed"], None, "'left'", [1, -1, -1]),  # the rarer text
        (["None", "None", "Fraud"], None, "'Fraud'", [-1, -1, 1]),
        (["Yes", "yes ", "YES", "Yes", "no", "-"], "yes", "'Yes'", [1, 1, 1, 1, -1]),
        (["+", "-", "-"], None, "'+'", [1, -1, -1]),
        (["1", "1", "-", "0"], None, "1", [1, 1, -1]),
        ([1, 1, 0], None, "1", [1, 1, -1]),  # the larger number
        (["TRUE", None, "FALSE"], None, "True", [1, -1]),
        ([1, 2, 3], "2.0", "2", [-1, 1, -1]),
        ([True, False, True], "false", "False", [-1, 1, -1]),
    ],
)
def test_the_positive_class(save, labels, positive, shown, signs):
    path = save(pd.DataFrame({"x": np.arange(len(labels)), "status": labels}).to_csv(index=False))
    data = load(path, positive=positive)
    said = json.loads(data.preparation)
    assert (data.labels.tolist(), said["positive"]) == (signs, shown)
    assert said["unlabelled"] == len(labels) - len(signs)
    with pytest.raises(ValueError, match="'other' is not among its"):
        load(path, positive="other")


def test_true_and_false_labels_with_gaps_reach_a_fitted_pipeline(save):
    X, y = repass.read_table(save("x,y\n1,TRUE\n2,\n9,FALSE\n"), target="y")
    model = make_pipeline(repass.table_encoder(), LinearSVC()).fit(X[y.notna()], y.dropna())
    assert model.predict(X.iloc[[0, 2]]).tolist() == [True, False]


def test_prices_as_labels_are_numbers(save):
    rows = "".join(f'{k % 2},"${k * 700:,}"\n' for k in range(20))
    assert repass.read_table(save("x,y\n" + rows), target="y")[1].tolist() == [
        *range(0, 14000, 700)
    ]


def test_a_column_that_gives_the_class_away_is_named(save):
    y = TABLE["status"]
    frame = TABLE.assign(refund=TABLE["rate"] + (y == "left"), flag=y == "stayed", copy=y)
    said = json.loads(load(save(frame.to_csv())).preparation)
    assert said["giveaways"] == ["refund", "flag", "copy"]


def test_a_giveaway_is_named_in_a_coarse_table_and_among_prices(save):
    coarse = pd.DataFrame({"sex": [*"fm"] * 30, "status": [*"aab"] * 20})
    prices = coarse["status"].map({"a": 900, "b": 9000}) + 200 * (coarse.index % 7)
    for column in (coarse["status"], prices.map("${:,}".format)):
        path = save(coarse.assign(it=column).to_csv(index=False))
        assert json.loads(load(path).preparation)["giveaways"] == ["it"]


def test_a_word_among_numbered_classes_stays_a_class(tmp_path):
    labels = [*map(str, range(1, 14)), "other"] * 5
    (tmp_path / "a.csv").write_text("x,y\n" + "".join(f"1,{label}\n" for label in labels))
    assert repass.read_table(tmp_path / "a.csv", target="y")[1].tolist() == labels
