"""The solvers as scikit-learn estimators. Users import them from `repass` itself."""
