"""Jobs made of several segmentations or files: comparing, sweeping, scoring, saving."""
