"""Statistics of the measurements: selection, intervals and summaries."""
