"""One typed plan for each experiment, and the seeds of their random streams."""
