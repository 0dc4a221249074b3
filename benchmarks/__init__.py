"""repass measured beside its peers. Start it with benchmarks/run."""
