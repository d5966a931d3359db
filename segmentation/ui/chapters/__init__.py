"""What turns a page into a chapter: its text, its experiments and its place in the order."""
