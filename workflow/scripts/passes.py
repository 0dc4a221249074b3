from repass.experiments.passes import measure_passes as main
