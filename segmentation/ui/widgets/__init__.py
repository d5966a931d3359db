"""The canvas, the sliders and the other small things that a page is made of."""
