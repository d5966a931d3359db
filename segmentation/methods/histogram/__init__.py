"""Each pixel is decided by its intensity, from a histogram of each class."""
