"""The experiments. Each measures, and leaves reading and writing to the workflow."""
