import pickle
from pathlib import Path

import pandas as pd
import pytest


def test_a_pipeline_with_the_earlier_table_encoder_predicts_as_it_did():
    stored = Path(__file__).with_name("version2") / "tables.pickle"
    model, rows, scores = pickle.loads(stored.read_bytes())
    assert model.decision_function(pd.DataFrame(rows)).tolist() == pytest.approx(scores, abs=1e-12)
