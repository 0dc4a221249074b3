"""What becomes of each column of a frame, and how a fitted encoder reads a later one."""

import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix, issparse
from sklearn import clone, config_context
from tables import customers

from repass import table_encoder

RNG = np.random.default_rng(0)
AMOUNTS = RNG.integers(-300_000, 300_000_000, 40) / 100
COUNTS = RNG.integers(1, 50, 40)
TIMES = pd.Series(pd.to_datetime(RNG.integers(0, 28_000_000, 40), unit="m"))


def dense(matrix):
    return csr_matrix(matrix).toarray()


def features(column):
    return dense(table_encoder().fit_transform(pd.DataFrame({"it": column})))


def as_read(column):
    """The numbers, unscaled."""
    return table_encoder(flags=["it"]).fit_transform(pd.DataFrame({"it": column}))[:, 0]


def test_the_encoding_is_the_textbook_one():
    frame = pd.DataFrame({"x": [1, None, 3, 11], "f": [1, 0, 0, None], "t": ["b", "a", None, " B"]})
    encoder, x = table_encoder(), np.array([1, 3, 3, 11])
    expected = [(x - x.mean()) / x.std(), [1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [1, 0, 0, 1]]
    np.testing.assert_allclose(encoder.fit_transform(frame).T, expected, atol=1e-15)
    assert encoder.get_feature_names_out().tolist() == ["x", "f", "t_", "t_a", "t_b"]


KINDS = {
    "names": ([f"id{k}" for k in range(400)], "an id", 0),
    "padded ids": ([f"{k:06}" for k in range(400)], "an id", 0),
    "cities": ([f"city{k % 150}" for k in range(400)], "past the 49 commonest", 50),
    "ids that count down": (np.arange(1400, 1000, -1), "an id", 0),
    "a sample of shuffled ids": (10 * RNG.permutation(3000)[:400], "an id", 0),
    "ids in two runs, one twice": ([*range(200), 7, *range(90_000, 90_200)], "an id", 0),
    "distinct incomes": (RNG.choice(10**6, 400, replace=False), "variance 1", 1),
    "capped counts": (["0", "1", "2", "3+"] * 100, "each value (4)", 4),
    "words that never repeat": ([a + b for a in "abcdef" for b in "uvwxyz"], "an id", 0),
    "a tag in many rows": ([f"a{k}" for k in range(240)] + ["b1"] * 160, "past the 49", 50),
    "seats": ([f"{k // 6 + 1}{'ABCDEF'[k % 6]}" for k in range(120)] * 3, "each value (120)", 50),
    "objects": (pd.Series([1, pd.NA, 5, 7] * 100, dtype=object), "gaps (100)", 1),
    "dashes and spaces": (["1.5", "-", "7", " "] * 100, "gaps (200) take the median", 1),
    "a word for a gap": ([*COUNTS, "Refused"], "gaps (1, 'refused' among them)", 1),
    "many words for a gap": ([*COUNTS, *"wxyz", "#DIV/0!"], "gaps (5, 'w' among them)", 1),
    "unknown ratings": (["1", "2", "5", "Unknown"] * 9, "gaps (9) take the median", 1),
    "unknown is not none": (["mild", "None", "unknown"] * 9, "each value (2); gaps (9)", 3),
    "short codes": (["101", "205", "990"] * 9, "each value (3)", 3),
    "heights as text": ([*map(str, 150 + COUNTS)] * 3, "variance 1", 1),
    "salaries and a dash": (["41235", "52999", "-"] * 9, "variance 1", 1),
    "versions": (["1.2.10", "1.3.11", "2.1.12"] * 9, "each value (3)", 3),
    "products": (["1.250 ml", "2 go", "tea", "milk", "jam"] * 9, "each value (5)", 5),
    "times of day": (["9:30", "4:15 PM", "23:59"] * 9, "the time, hour", 4),
    "placeholder dates": (["2024-01-01", "2024-01-08", "0000-00-00", "9999-12-31"], "gaps (2)", 1),
    "sparse": (pd.arrays.SparseArray([True, False, False, False] * 100), "0 or 1", 1),
    "truths as text": (["TRUE", "false", None] * 9, "0 or 1", 1),
    "categorical": (pd.Categorical([10, 20, 30, None] * 100), "each value (3)", 4),
    "constant": ([7.5] * 400, "only one value", 0),
    "constant text": (["same", "Same"] * 200, "only one value", 0),
    "tick box": ([1, None] * 200, "gaps (200)", 2),
    "empty": ([None] * 400, "empty", 0),
    "lists": ([[k % 2] for k in range(400)], "neither numbers nor text", 0),
    "nullable": (pd.array([1, 5, None, 9] * 100, "Int64"), "gaps (100) take the median", 1),
    "mixed": (["a", 1, 2.5, None] * 100, "each value (3)", 4),
    "decimals": ([Decimal(k % 7) / 8 for k in range(400)], "variance 1", 1),
    "durations": (pd.to_timedelta(COUNTS, "h"), "variance 1", 1),
    "dates": (pd.date_range("2020", periods=400), "the time, month, weekday", 20),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_column(kind):
    column, words, width = KINDS[kind]
    frame = pd.DataFrame({"x": np.sqrt(np.arange(len(column))), "it": column})
    encoder = table_encoder().fit(frame)
    assert words in dict(encoder.treatments_)["it"]
    assert encoder.transform(frame).shape[1] == 1 + width


def test_scattered_ids_are_known_by_their_name():
    ids = RNG.choice(10**9, 50)
    frame = pd.DataFrame(dict.fromkeys(["customerID", "order no.", "paid"], ids))
    assert table_encoder().fit(frame).get_feature_names_out().tolist() == ["paid"]


def test_repeated_whole_numbers_are_categories_if_their_name_says_so():
    frame = pd.DataFrame(dict.fromkeys(["ZIP", "store_id", "floor number"], (11, 25, 90) * 9))
    assert table_encoder().fit(frame).feature_columns_.tolist() == [
        *["ZIP"] * 3,
        *["store_id"] * 3,
        "floor number",
    ]


def european(text):
    return text.translate(str.maketrans(",.", ".,"))


@pytest.mark.parametrize(
    "spell",
    [
        "{:,.2f}".format,
        "${:,.2f}".format,
        "EUR {}".format,
        "{:E} kg".format,
        lambda x: european(f"{x:,.2f} €"),
        lambda x: european(f"{x:,.2f}").replace(".", "\u202f").replace("-", "−"),
        lambda x: f"CHF {x:,.2f}".replace(",", "'"),
        lambda x: f"(£{-x:,.2f})" if x < 0 else f"£{x:,.2f}",
        lambda x: f"{100 * x:.0f}%",
    ],
)
def test_numbers_as_people_write_them(spell):
    amounts = [*AMOUNTS, -5.25, 1250, 0]
    np.testing.assert_allclose(as_read([*map(spell, amounts)]), amounts, rtol=1e-6)
    np.testing.assert_allclose(features([*map(spell, amounts)]), features(amounts), atol=1e-5)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["950", "48,204"], [950, 48204]),
        (["1.250", "1.250.000"], [1250, 1_250_000]),
        (["1,250", "0,5"], [1.25, 0.5]),
        (["1 month", "47 Months", "3"], [1, 47, 3]),
        (["12,34,567 m²"], [1_234_567]),
        (["$1.5K", "$3M", "20", "7"], [1500, 3e6, 20, 7]),
        ([" $ (1,250.00)", " $ -   ", " $ 7.00 "], [-1250, 0, 7]),
        (["12,- €", "7,50 €"], [12, 7.5]),
        (["900 sq ft", "1,200 sq ft"], [900, 1200]),
        (["1 year old", "30 years old"], [1, 30]),
        ([1.255, "-", 3], [1.255, 2.1275, 3]),
    ],
)
def test_the_column_settles_how_a_number_is_read(texts, numbers):
    np.testing.assert_allclose(as_read(texts), numbers)


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%y"],
        *["%m/%d/%y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y", "%d%b%Y"],
        *["%Y-%b-%d", "%a %d/%m/%Y", "%Y%m%dT%H%M%S", "%Y-%m-%d %H:%M EST"],
        *["%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%a %b %d %H:%M %Y"],
    ],
)
def test_dates_as_text_give_the_features_of_dates(spelling):
    times = (TIMES if "%M" in spelling else TIMES.dt.floor("D")).where(COUNTS > 5)
    times = times.where(times.dt.year > 1990)
    np.testing.assert_allclose(features(times.dt.strftime(spelling)), features(times), atol=1e-12)


def test_a_dates_features_are_its_time_month_weekday_and_hour():
    encoder = table_encoder().set_output(transform="pandas")
    made = encoder.fit_transform(pd.DataFrame({"t": ["2024-12-30 09:00", "2025-01-04 23:00"]}))
    assert made.iloc[1][lambda row: row != 0].to_dict() == dict.fromkeys(
        ["t", "t_month_1", "t_weekday_6", "t_hour_23"], 1
    )


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (["01/02/2024", "03/04/2024"], "'01/02/2024' in row 1 may start with the day or the month"),
        (["13/02/2024", "02/13/2024"], "day or the month"),
        (["21-03-05", "21-04-17", "22-01-30"], "'21-03-05' in row 1 may start with the year"),
        (["2021-02-27", "2021-02-28", "2021-02-30"], "'2021-02-30' in row 3 is not a date"),
        (["950", "1.250"], "'1.250' in row 2 may hold a decimal mark"),
        (
            [f"{k} kg" for k in range(30)] + ["500 g"],
            "'500 g' in row 31 is not a number in the unit",
        ),
        ([*COUNTS, "1O5"], "'1O5' in row 41"),
    ],
)
def test_an_ambiguous_column_is_refused_at_its_cell(column, cause):
    with pytest.raises(ValueError, match=f"column 'it', .*{cause}"):
        features(column)


@pytest.mark.parametrize(
    ("training", "later", "rows"),
    [
        (["0", "1", "2", "3+", None], [1.0, 2.0, np.nan], [1, 2, 4]),
        (["a", "B"], ["b ", "A"], [1, 0]),
        (["true", "false", "maybe"], [False, True], [1, 0]),
        (["31/01/2024", "01/02/2024"], ["01/02/2024"], [1]),
        (["31/01/2024", "01/02/2024"], pd.to_datetime(["2024-02-01"]), [1]),
        (["1.250,5", "1.400", "950"], ["1.400", "950"], [1, 2]),
        ([5.5, 1400.0, 7.0], ["$1,400", "N/A", "5.5"], [1, 2, 0]),
        (["$5", "$9"], [9], [1]),
        ([1, 2, 3], [None], [1]),
        ([*range(20), *range(20), "refused"], ["Refused"], [40]),
        (["never", "later", "2024-02-01"], pd.to_datetime(["2024-02-01"]), [2]),
    ],
)
def test_a_later_frame_is_read_as_the_training_rows_were(training, later, rows):
    encoder = pickle.loads(pickle.dumps(table_encoder().fit(pd.DataFrame({"it": training}))))
    encoded = dense(encoder.transform(pd.DataFrame({"extra": 0, "It ": later})))
    np.testing.assert_allclose(encoded, features(training)[rows], atol=1e-12)


@pytest.mark.parametrize(
    ("training", "later", "cause"),
    [
        (["5 kg", "7 kg"], {"it": ["12 lb"]}, "'12 lb' in row 1 is not in kg"),
        (["5%", "7%"], {"it": [6]}, "is not in %"),
        (COUNTS, {"it": ["3", "1O5"]}, "'1O5' in row 2 is not a number"),
        (COUNTS, {"it": ["red"]}, "'red' in row 1 is not a number"),
        (COUNTS, {"other": [1]}, "no column 'it'"),
    ],
)
def test_a_later_frame_that_means_something_else_is_refused(training, later, cause):
    with pytest.raises(ValueError, match=cause):
        table_encoder().fit(pd.DataFrame({"it": training})).transform(pd.DataFrame(later))


def test_only_named_columns_are_used_and_a_new_category_has_no_feature():
    encoder = clone(table_encoder(numbers=["x"], categories=["t"]))
    encoder.fit(pd.DataFrame({"x": [1, 3], "t": [5, None], "unnamed": [1, 2]}))
    encoded = encoder.transform(pd.DataFrame({"t": [5, 6], "x": [np.nan, 5]}))
    assert encoded.tolist() == [[0, 0, 1], [3, 0, 0]]


def test_polars_gives_the_features_of_pandas():
    frame = customers(40).assign(day=TIMES.dt.date, time=TIMES.dt.tz_localize("UTC"))
    encoded = dense(table_encoder().fit_transform(pl.from_pandas(frame)))
    assert np.array_equal(encoded, dense(table_encoder().fit_transform(frame)))


def test_many_categories_are_sparse_if_asked_unless_frames_are():
    frame = pd.DataFrame({"t": [*"abcdefgh"] * 3})
    assert issparse(encoded := table_encoder(dense=False).fit_transform(frame))
    with config_context(transform_output="pandas"):
        assert np.array_equal(table_encoder().fit_transform(frame), encoded.toarray())
    as_polars = clone(table_encoder().set_output(transform="polars")).fit_transform(frame)
    assert np.array_equal(as_polars.to_numpy(), encoded.toarray())


@given(st.integers(-600, 600), st.sampled_from([0, 1.7e9, -1.7e15]))
def test_neither_the_units_nor_the_offset_of_a_column_matter(exponent, offset):
    x = np.array([0.0, 3, 4, 10, 40, 41])
    moved = features((x + offset) * 2.0**exponent)
    np.testing.assert_allclose(moved[:, 0], (x - x.mean()) / x.std(), atol=1e-12)
