"""Tables: as people save them, and what becomes of each column."""

import json
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from tables import customers

import repass
from repass.data.dataset import describe
from repass.data.prepare import prepare
from repass.plans.datasets import Source

TABLE = customers(60)
CLEAN = TABLE.to_csv(index=False)
SEMICOLONS = TABLE.to_csv(index=False, sep=";")


def load(path, **options):
    return repass.load_dataset("t", Source(files=[str(path)], **{"target": "status", **options}))


def prepared(frame, y=None):
    y = np.arange(len(frame)) % 2 if y is None else y
    return prepare(frame, y, name="t", scale=False, intercept=False)


def dense(data):
    return csr_matrix((data.values, data.indices, data.indptr)).toarray()


def done_to(column):
    frame = pd.DataFrame({"x": np.sqrt(np.arange(len(column))), "it": column})
    data = prepared(frame)
    return dict(json.loads(data.preparation)["columns"])["it"], data.features - 2


@pytest.mark.parametrize(
    ("saved", "options"),
    [
        (CLEAN, {}),
        (SEMICOLONS, {}),
        (SEMICOLONS.replace("yearly income", "income, EUR"), {}),
        (TABLE.to_csv(index=False, sep="|"), {}),
        ("\n\n" + CLEAN.replace("\n", "\r"), {}),
        (TABLE.to_csv(index=False, sep="\t"), {}),
        (TABLE.to_csv(index=False, quoting=1), {}),
        (TABLE.to_csv(index=False, na_rep="?"), {}),
        (TABLE.to_csv(index=False, na_rep="NA"), {}),
        (TABLE.to_csv(), {}),  # with the rows' numbers
        (TABLE.to_csv(index=False, sep=";", decimal=","), {"decimal": ","}),
        ("\ufeff" + CLEAN, {}),
        (CLEAN.replace("\n", "\r\n"), {}),
        (CLEAN.replace(",", ", "), {}),
        (CLEAN.replace("\n", ",\n"), {}),
        (CLEAN.replace("\n", " \n", 9).replace("é", "e\u0301", 1), {}),
        (CLEAN.replace("\nC000007", "\n\n,,,,,,\nC000007") + ",,,,,,\n\n", {}),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_however_it_is_saved_it_is_the_table_in_memory(tmp_path, saved, options):
    (tmp_path / "t.csv").write_bytes(saved.encode())
    expected = prepared(TABLE.drop(columns="status"), TABLE["status"])
    assert describe(load(tmp_path / "t.csv", **options))["sha256"] == describe(expected)["sha256"]


def test_parquet_and_compressed_files_are_pooled(tmp_path):
    TABLE[:20].to_parquet(tmp_path / "a.parquet")
    TABLE[20:].to_csv(tmp_path / "b.csv.gz", index=False)
    X, y = repass.read_table(tmp_path / "a.parquet", tmp_path / "b.csv.gz", target="status")
    pd.testing.assert_frame_equal(X.assign(status=y), TABLE, check_dtype=False)
    TABLE.drop(columns="age").to_parquet(tmp_path / "c.parquet")
    with pytest.raises(ValueError, match="only one has the column 'age'"):
        repass.read_table(tmp_path / "a.parquet", tmp_path / "c.parquet", target="status")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("Customers in May\n" + CLEAN, "no title"),
        ("Customers;;;;;;\n" + SEMICOLONS, "no title"),
        (CLEAN.replace("status", "Status"), "are 'id', 'age', .* Did you mean 'Status'"),
        (TABLE.to_csv(index=False, sep=";", decimal=","), "'age' .* --decimal ,"),
        (TABLE.assign(rate=[*range(59), "12 kg"]).to_csv(), "'rate' .* '12 kg' in row 60"),
        (TABLE.assign(rate=[f"{k * 700:,}" for k in range(60)]).to_csv(), "'1,400' .* thousands"),
        (TABLE.assign(rate=[f"{k}%" for k in range(60)]).to_csv(), "'0%'"),
        (TABLE.assign(rate=[*range(59), np.inf]).to_csv(), "'rate' holds an infinite"),
        (TABLE.assign(status=[*"abc"] * 20).to_csv(), "3 classes .* --positive LABEL"),
        (TABLE.assign(status="a").to_csv(), "one class"),
        (TABLE[["id", "status"]].to_csv(index=False), "no column can be learnt"),
        (CLEAN.replace("stayed\n", "stayed,1\n"), "more fields"),
        (CLEAN + "a,b,c,d,e,f,g,h\n", "line 62"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.splitlines()[0], "no row"),
        ("", "empty|no rows"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, saved, cause):
    (tmp_path / "t.csv").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    with pytest.raises(ValueError, match=f"t.csv.*({cause})"):
        load(tmp_path / "t.csv")


@pytest.mark.parametrize(
    ("labels", "positive", "shown", "signs"),
    [
        (["no", "no", "yes"], None, "'yes'", [-1, -1, 1]),
        (["left", "stayed", "stayed"], None, "'left'", [1, -1, -1]),  # the rarer text
        (["None", "None", "Fraud"], None, "'Fraud'", [-1, -1, 1]),
        ([1, 1, 0], None, "1", [1, 1, -1]),  # the larger number
        ([True, None, False], None, "True", [1, -1]),
        ([1, 2, 3], "2.0", "2", [-1, 1, -1]),
        (["a", "b", "c"], "a", "'a'", [1, -1, -1]),
        ([True, False, True], "false", "False", [-1, 1, -1]),
    ],
)
def test_the_positive_class(tmp_path, labels, positive, shown, signs):
    pd.DataFrame({"x": [1.5, 2, 4], "status": labels}).to_csv(tmp_path / "t.csv", index=False)
    data = load(tmp_path / "t.csv", positive=positive)
    said = json.loads(data.preparation)
    assert (data.labels.tolist(), said["positive"]) == (signs, shown)
    assert said["unlabelled"] == 3 - len(signs)
    with pytest.raises(ValueError, match="'other' is not among its"):
        load(tmp_path / "t.csv", positive="other")


def test_the_encoding_is_the_textbook_one():
    frame = pd.DataFrame(
        {"x": [1, np.nan, 3, 11], "f": [1, 0, 0, None], "t": ["b", "a", None, "b"]}
    )
    x = np.array([1, 3, 3, 11])
    expected = [(x - x.mean()) / x.std(), [1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [1, 0, 0, 1]]
    np.testing.assert_allclose(dense(prepared(frame)).T, [*expected, [1] * 4], atol=1e-15)


@pytest.mark.parametrize(
    ("column", "words", "width"),
    [
        ([f"id{k}" for k in range(400)], "names or free text", 0),
        ([f"{k:06}" for k in range(400)], "names or free text", 0),
        ([f"city{k % 150}" for k in range(400)], "49 commonest of its 150", 50),
        (np.arange(1000, 1400), "numbers the rows", 0),
        (np.arange(400) * 3, "numbers the rows", 0),
        (np.arange(400) * 7 % 400, "variance 1", 1),  # ranks
        (["0", "1", "2", "0", "1", "3+"] * 60, "each value (4)", 4),
        (pd.Series([1, pd.NA, 5, 7] * 100, dtype=object), "gaps (100)", 1),
        (pd.arrays.SparseArray([True, False, False, False] * 100), "0 or 1", 1),
        (pd.Categorical([str(k % 20) for k in range(400)]), "each value (20)", 20),
        (np.arange(400) ** 2, "variance 1", 1),
        ([7.5] * 400, "only one value", 0),
        (["same"] * 400, "only one value", 0),
        ([1, None] * 200, "one value; gaps (200)", 2),
        ([None] * 400, "empty", 0),
        (pd.date_range("2020", periods=400), "neither numbers nor text", 0),
        ([[k % 2] for k in range(400)], "neither numbers nor text", 0),
        (pd.array([1, 5, None, 9] * 100, "Int64"), "gaps (100) take the median", 1),
        (pd.array([True, None, False, True] * 100, "boolean"), "0 or 1", 1),
        (pd.array(["a", None] * 200, "string"), "one more value", 2),
        (pd.Categorical([10, 20, 30, None] * 100), "each value (3)", 4),
        (["a", 1, 2.5, True] * 100, "each value (4)", 4),
        ([Decimal(k % 7) / 3 for k in range(400)], "variance 1", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_column(column, words, width):
    done, features = done_to(column)
    assert words in done and features == width


def test_numbers_that_stand_as_text_are_refused_in_a_dataframe_too():
    with pytest.raises(ValueError, match="'it' holds numbers, but '' in row 400 is text"):
        done_to([*map(str, range(399)), " "])


def test_a_column_that_gives_the_class_away_is_named():
    y = TABLE["status"]
    frame = TABLE.assign(refund=TABLE["rate"] + (y == "left"), flag=y == "stayed")
    said = json.loads(prepared(frame, y).preparation)
    assert sorted(said["giveaways"]) == ["flag", "refund", "status"]


def test_a_stored_encoder_takes_new_values_and_columns_in_any_order():
    encoder = repass.table_encoder(numbers=["x"], categories=["t"])
    encoder.fit(pd.DataFrame({"x": [1, 3], "t": pd.Categorical([5, None])}))
    new = pd.DataFrame({"extra": 0, "t": pd.Categorical([5, 6]), "x": [np.nan, 5]})
    encoded = csr_matrix(pickle.loads(pickle.dumps(encoder)).transform(new)).toarray()
    np.testing.assert_allclose(encoded, [[0, 0, 1], [3, 0, 0]], atol=1e-15)


@given(st.integers(-600, 600), st.sampled_from([0, 1.7e9, -1.7e15]), st.text(min_size=1))
def test_neither_units_nor_offset_nor_name_of_a_column_matter(exponent, offset, name):
    x = np.array([0.0, 3, 4, 10, 40, 41])
    moved = dense(prepared(pd.DataFrame({name: (x + offset) * 2.0**exponent})))
    np.testing.assert_allclose(moved[:, 0], (x - x.mean()) / x.std(), atol=1e-12)
