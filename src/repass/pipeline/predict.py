"""`repass predict`: the model that `repass advise` saved, on a new file."""

import pickle
from argparse import ArgumentParser, Namespace
from pathlib import Path

from repass.errors import InputError
from repass.pipeline.advise import FEATURES, MODEL, check_free, new_path
from repass.pipeline.table_options import add_table_options, table_options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="of repass advise; it runs code, so trust it")
    add("file", type=Path, metavar="FILE", help="rows like those trained on; no target is needed")
    add("--out", type=Path, metavar="CSV", help="default: a new one, named after FILE")
    add_table_options(parser)


def main(options: Namespace, _: list[str]) -> int:
    import pandas as pd  # here, so that --help is quick

    from repass.data.libsvm import read_libsvm
    from repass.data.table import read_table
    from repass.summaries import write_summary
    from repass.wording import counted

    check_free(out := options.out or new_path(f"{options.file.stem}-predictions", ".csv"))
    try:
        model = pickle.loads((options.folder / MODEL).read_bytes())
    except (pickle.UnpicklingError, EOFError):
        raise InputError(f"{options.folder / MODEL} is damaged. Run repass advise again.") from None
    if (options.folder / FEATURES).exists():
        X = read_libsvm(options.folder / FEATURES, options.file)[0][1:, : model.n_features_in_]
        kept = pd.DataFrame()
    else:
        X = read_table(options.file, **table_options(options))
        used = model[0].feature_columns_
        kept = X.loc[:, ~X.columns.isin(used)].astype("string")  # ids, to join the predictions by
    predicted = {"prediction": model.predict(X)}
    if hasattr(model, "predict_proba"):
        names = (f"probability of {label}" for label in model.classes_)
        predicted |= dict(zip(names, model.predict_proba(X).T, strict=True))
    kept = kept.drop(columns=[*predicted], errors="ignore").reset_index(drop=True)
    write_summary(pd.concat([kept, pd.DataFrame(predicted)], axis=1), out)
    print(f"The predictions for {counted(X.shape[0], 'row')} are in {out}")
    return 0
