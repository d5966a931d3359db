"""The one reader of label files: it finds their distinct values, and then what each means."""
