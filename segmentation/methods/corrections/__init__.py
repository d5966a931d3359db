"""Corrections: a stroke gives its class the one region that it points at, and changes no other."""
