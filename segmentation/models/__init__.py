"""Probability models of a class's colours."""
