"""The steps of a spectral cut: features, affinities, eigenvectors, thresholds and splits."""
