"""Advice on a table: what to ship, and whether more passes or more rows would help."""
