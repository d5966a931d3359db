"""The figures and the computed paragraphs of each chapter, in one module for each page."""
