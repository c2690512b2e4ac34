"""Rates, agreement, citation matching and the graph. Pure functions of the corpus."""
