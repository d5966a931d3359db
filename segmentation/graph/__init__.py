"""The energy of a labelling, and the minimum cut that finds the least."""
