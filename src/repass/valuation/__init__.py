"""`repass.worth`: what passes are worth to any estimator, on any table."""
