"""Pictures and masks as arrays: checking, resizing, scoring and cutting out."""
