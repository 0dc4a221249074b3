"""Measurements to summaries and verdicts."""
