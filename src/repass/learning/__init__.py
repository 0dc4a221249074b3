"""What `advise` and `worth` share: the rows, folds and metrics, and the learners to measure."""
