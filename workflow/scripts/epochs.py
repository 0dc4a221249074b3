from repass.experiments.epochs import measure_epochs as main
