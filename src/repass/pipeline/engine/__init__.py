"""All that relies on Snakemake's internals. pyproject.toml allows only versions tried with it."""
