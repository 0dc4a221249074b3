"""Running under conda and on a cluster."""

import re
from importlib.metadata import requires

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from tiny_workflow import ROOT

CONDA = yaml.safe_load((ROOT / "envs" / "conda.yaml").read_bytes())["dependencies"]
PYTHON = CONDA[0].removeprefix("python=")
IN_CONDA = dict(line.split("==") for line in CONDA[-1]["pip"])


def applying(lines):
    """The requirements that hold for conda's Python."""
    python = {"python_version": PYTHON, "python_full_version": f"{PYTHON}.0"}
    environment = {**python, "sys_platform": "linux", "extra": ""}
    return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(environment)]


def test_conda_has_the_pinned_versions():
    text = (ROOT / "envs" / "requirements.txt").read_text()
    pins = applying(re.findall(r"(?m)^(\w.*) \\$", text))
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert {name: versions.get(name) for name in IN_CONDA} == IN_CONDA


def test_conda_leaves_no_version_to_chance():
    assert {
        "numba",
        "pydantic",
        "pyyaml",
        "scikit-learn",
        "pandas",
        "matplotlib",
    } <= IN_CONDA.keys()
    for name in IN_CONDA:
        needed = {canonicalize_name(r.name) for r in applying(requires(name) or [])}
        assert needed <= IN_CONDA.keys(), name


def test_the_slurm_profile_names_real_rules():
    profile = yaml.safe_load((ROOT / "workflow/profiles/slurm/profile.yaml").read_bytes())
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("workflow/rules/*.smk"))
    assert profile["set-resources"].keys() <= set(
        re.findall(r"(?m)^use rule \w+ as (\w+) with:", source)
    )
