"""One file for each kind of picture. Nothing here knows about the app."""
