from repass.experiments.recycling import sweep_splits as main
