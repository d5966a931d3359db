"""The guided cut: a graph cut whose costs also know where the scribbles are."""
