"""docs/library.md tells the truth."""

import inspect
import re
from pathlib import Path

import pytest

import repass

PAGE = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("index", range(len(EXAMPLES)))
@pytest.mark.filterwarnings("error")
def test_an_example_runs_alone_and_prints_what_its_comments_say(
    index, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[index], {})
    promised = re.findall(r"^print\(.*\)  # (.*)", EXAMPLES[index], re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("name", repass.__all__)
def test_every_name_argument_and_fitted_attribute_is_described(name):
    assert any(name in example for example in EXAMPLES) or f"`{name}`" in PAGE
    if inspect.isclass(estimator := getattr(repass, name)):
        model = estimator(random_state=0).fit([[-1], [1]], [0, 1])
        assert [key for key in vars(model) if key[0] != "_" and f"`{key}`" not in PAGE] == []
