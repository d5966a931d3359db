"""Each pixel is decided by its colour, from a Gaussian mixture of each class."""
