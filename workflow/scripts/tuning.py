from repass.experiments.optima import measure_tuning as main
