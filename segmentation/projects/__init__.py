"""An experiment as one plain value, and the project file that holds it."""
