"""Evidence of where the object is: maps that are positive for foreground."""
