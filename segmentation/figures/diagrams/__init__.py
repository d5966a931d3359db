"""Figures written as HTML and SVG, so that they are sharp, follow the theme and can be clicked.

`ui/widgets/diagram.py` shows them, and `frontend/diagram.css` holds the classes that they name.
"""
