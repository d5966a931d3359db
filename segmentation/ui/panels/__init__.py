"""Whole parts of pages."""
