import pickle
from pathlib import Path

import pandas as pd
import pytest
from sklearn import clone

STORED = Path(__file__).with_name("version3") / "tables.pickle"


@pytest.mark.parametrize("which", range(3), ids=["every kind", "listed columns", "an array"])
def test_a_stored_pipeline_predicts_as_it_did_and_can_be_stored_again(which):
    model, rows, scores, names = pickle.loads(STORED.read_bytes())[which]
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert each.decision_function(pd.DataFrame(rows)) == pytest.approx(scores, abs=1e-12)
        assert each[0].get_feature_names_out().tolist() == names
    assert clone(model)[0].numbers == model[0].numbers
