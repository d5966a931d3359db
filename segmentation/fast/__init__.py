"""Compiled kernels and the grid solver. Each is tested against its plain definition."""
