"""The pipeline's advice: which solver and setting each budget deserves, by the averaging sweep."""
