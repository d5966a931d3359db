"""Reading and writing pictures, label files and boxes."""
