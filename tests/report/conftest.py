import shutil

import pytest
from PIL import Image
from prose import judge, vary
from simulated_summaries import AWKWARD, CLOSING, simulate

from repass.report.document import redraw, write_report
from repass.report.results import Results

YES, NO = "reproduced", "not reproduced"


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """Simulated summaries with everything drawn from them. Tests must leave it as it is."""
    folder = simulate(tmp_path_factory.mktemp("a folder"), solvers=["sdca", "svrg"])
    redraw(folder)
    return folder


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """Of a folder that holds the two pages alone."""
    folder = tmp_path_factory.mktemp("figures")
    simulate(folder, [AWKWARD, CLOSING], variants=["intercept"], solvers=["mine", "svrg"])
    judge(folder, L1={AWKWARD: YES}, W2={AWKWARD: YES, CLOSING: NO}, W4=[YES], W5=["inconclusive"])
    vary(folder, {"W2": [YES], "W4": [NO]}, {"W2": [NO], "W4": [NO]})
    for item in Results(folder).items():  # other tests draw the figures, which is slow
        Image.new("RGB", (1540, 900), "grey").save(folder / f"{item.name}.png")
    write_report(folder)
    alone = tmp_path_factory.mktemp("alone")
    for page in folder.glob("*.html"):
        shutil.copy(page, alone)
    return f"{alone.as_uri()}/"
