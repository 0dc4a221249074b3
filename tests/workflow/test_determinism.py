"""The same results from another folder, core count or CPU."""

import itertools
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from tiny_workflow import (
    BIN,
    FIGURES,
    MEASURED,
    TINY,
    Project,
    configure,
    contents,
    copy_tree,
    jobs_in,
)


@pytest.mark.slow
def test_plain_snakemake_with_little_memory_computes_the_same_bytes_and_publishes(base, tmp_path):
    copy = base.copy(tmp_path / "a copy", results=False)
    copy = Project(copy.folder, tree=copy_tree(copy.folder))
    for overlay in (
        (copy.folder / "workflow/presets/demo.yaml").read_text("utf-8"),
        TINY,
        "out: full",
    ):
        configure(copy.folder / "config.yaml", overlay)
    expected = contents(base.folder / FIGURES)
    own = dict.fromkeys(["wang2016/figure99.pdf", "my notes.txt"], b"old")
    shutil.copytree(base.folder / FIGURES, copy.folder / "figures")  # as in a clone
    for name in ["wang2016/figure2.png", *own]:
        (copy.folder / "figures" / name).write_text("old")

    limited = 'ulimit -v 8000000 && exec "$0" --cores 2'
    output = copy.call("/bin/sh", "-c", limited, BIN / "snakemake")
    assert "sweep mine sag 0" in jobs_in(output)
    assert {name.rpartition(".")[2] for name in expected} >= {"csv", "pdf", "png", "tex", "html"}
    published = contents(copy.folder / "figures")
    # The note on a short run compares it with config.yaml, which the copy has changed.
    for files, article in itertools.product([expected, published], ["README.md", "report.html"]):
        files[article] = re.sub(rb"(?s)This is a short run.*?(\n\n|</p>)", b"", files[article])
    assert published == expected | own


@pytest.mark.slow
def test_a_generic_cpu_agrees_within_the_documented_tolerance(base, fresh):
    vector_paths = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    fresh.variables = {
        "NUMBA_CPU_NAME": "generic",
        "NPY_DISABLE_CPU_FEATURES": " ".join(vector_paths),
    }
    fresh.run(*MEASURED)
    for name in MEASURED:
        generic, native = (pd.read_csv(run.folder / FIGURES / name) for run in (fresh, base))
        pd.testing.assert_frame_equal(generic, native, rtol=1e-6, atol=1e-12)


def test_a_cell_in_both_sweeps_has_the_same_last_error(base):
    main, averaged = (
        np.load(base.folder / f"results/demo/{sweep}/mine/sag/0.npz")
        for sweep in ("sweep", "averaging")
    )
    assert np.array_equal(main["error"], averaged["error"])
    assert averaged["tail_error"].shape == main["error"].shape
