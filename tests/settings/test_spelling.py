"""A name or a setting arrives as it was written, or is refused with the cause."""

import json
import os
import unicodedata
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from repass.errors import InputError
from repass.settings.checks import checked
from repass.settings.overlays import DEFAULTS, layered
from repass.settings.reading import read_entry, read_overlay

BASE = layered(*DEFAULTS, {"robustness": {"variants": []}})
LOOKALIKES = ["2024_05", "007", "1e3", "no", "2024-13-45", "1.10", "2024"]
ALIAS_BOMB = "k0: &k0 x\n" + "".join(f"k{k + 1}: &k{k + 1} [{f'*k{k},' * 9}]\n" for k in range(20))
TEXT = st.text("019_-.:eExnoy {}[]'\"$#&*!%\\é\N{COMBINING ACUTE ACCENT}", min_size=1, max_size=6)
in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows").write_text("1 1:1\n-1 1:2\n" * 100)


def read(text):
    Path("c.yaml").write_text(text, "utf-8")
    return read_overlay(Path("c.yaml"))


def after(overlay):
    return checked(layered(BASE, overlay))


def nfc(text):
    return unicodedata.normalize("NFC", text)


@pytest.mark.parametrize("name", [*LOOKALIKES, "cafe\N{COMBINING ACUTE ACCENT}", "हिन्दी", "ข้อมูล"])
def test_a_folder_and_a_dataset_keep_their_name(name):
    own = read(f"out: {name}\nextra_datasets:\n  {name}: {{files: rows, title: {name}}}")
    got = after(layered(own, read_entry(f"lei2018={{datasets: [{name}]}}")))
    assert got.lei2018.datasets == [got.out] == [got.datasets[got.out].title] == [nfc(name)]
    assert after(read_entry(f"out={name}")).out == nfc(name)


@pytest.mark.parametrize(
    "name", ["cafe\N{COMBINING ACUTE ACCENT}", "2024_05", os.fsdecode(b"\xe9")]
)
def test_a_path_keeps_its_bytes(name):
    Path("rows").rename(name)
    got = after(read(yaml.safe_dump({"extra_datasets": {"a": {"files": [name]}}})))
    assert got.datasets["a"].files[0].source == name


@pytest.mark.parametrize(
    "seed", ["1000", "+1000", "1_000", "1e3", "1.0E+3", "1000.", "0x3E8", "'1000'"]
)
def test_a_number_may_be_spelt_in_any_way_that_is_clear(seed):
    assert after(layered(read(f"seed: {seed}"))).seed == 1000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 010", "seed: .* octal"),
        ("seed: 1:30", "seed: .* a number .*'1:30'"),
        ("seed: true", "seed: .* a number"),
        ("seed:", "seed: has no value"),
        ("out: null", "out: .* in quotes"),
        ("out: a{b}", "out: .* plain folder name"),
        (f"out: {'é' * 128}", "out: .* 255 bytes"),
        ("out: !include x", "(?s)!include.*line 1"),
        ("seed: 1\nout: a\nseed: 1", "seed is given twice"),
        ("a:\n  b:\n    7: 1\n    '7': 2", "(?s)7 is given twice.*line 3"),
        ('{\n\t"seed": 1,\n\t"seed": 2}', "seed is given twice"),
        ("a: &a [*a]", "cannot be read as YAML"),
        (ALIAS_BOMB, "at most 100,000 values"),
        ("__use_yte__: true\nseed: ?1 / 0", "its template failed"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_unclear_or_endless_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        after(read(text))


def test_no_break_spaces_lay_out_a_file_but_stay_inside_a_value():
    text = "a:\n~~b:~1\n~~c:\n~~-~x~y".replace("~", "\N{NO-BREAK SPACE}")
    assert read(text) == {"a": {"b": 1, "c": ["x\N{NO-BREAK SPACE}y"]}}


def test_anchors_and_merge_keys_act_as_in_pyyaml():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: &c {z: 3, <<: [*a, *b]}\nd: {<<: *c}"
    assert read(text) == yaml.safe_load(text)


def test_a_template_is_filled_in():
    text = "__use_yte__: true\n__variables__: {n: 1_0, big: no}\nseed: ?99 if big else n + 1"
    assert read(text) == {"seed": 11}


def test_a_solvers_option_takes_the_type_of_its_default():
    Path("mine.py").write_text(
        "from repass.solvers.sdca import SDCA\n"
        "class Mine(SDCA):\n"
        "    facts = SDCA.facts._replace(options=('flag', 'rate', 'word'))\n"
        "    flag, rate, word = True, 1.0, 'yes'\n"
    )
    entry = read_entry("wang2016={options: {मेरा: {flag: no, rate: 1e-4, word: no}}}")
    got = after(entry | {"extra_solvers": {"मेरा": "mine.py:Mine"}})
    assert got.wang2016.options["मेरा"] == {"flag": False, "rate": 1e-4, "word": "no"}


@in_one_folder
@given(st.from_regex(r"[0-9a-fnoyxE][0-9a-fnoyxE_.:+-]{0,8}[0-9a-f]", fullmatch=True))
def test_a_bare_word_prints_back_as_it_was_written(word):
    ((key, (item,)),) = read(f"{word}:\n- {word}").items()
    assert str(key) == str(item) == read_entry(f"out={word}")["out"] == word


@in_one_folder
@given(st.dictionaries(TEXT.map(nfc), TEXT.map(nfc) | st.just("😀") | st.integers(), min_size=1))
def test_the_style_of_a_file_changes_nothing(inner):
    plain = {"a": inner, "b": [inner, True, None, 0.25]}
    for text in (
        yaml.safe_dump(plain),
        yaml.safe_dump(plain, default_flow_style=True, allow_unicode=True),
        "\N{BYTE ORDER MARK}" + yaml.safe_dump(plain, explicit_start=True, line_break="\r\n"),
        json.dumps(plain, indent="\t"),
    ):
        assert read(text) == plain
