"""Summaries to figures, tables and the report. Nothing here computes a statistic."""
