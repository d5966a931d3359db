"""Glossary: every term and sign of the chapters."""

from segmentation.ui.chapters.glossary import glossary
from segmentation.ui.chapters.kit import previous_and_next, prose
from segmentation.ui.panels.header import header

header(
    "Glossary",
    "The terms and signs of all the chapters, in alphabetical order.",
    has_picture=False,
)
prose(glossary())
previous_and_next()
