"""The glossary. Each paragraph of the files in `pages/text/glossary/` is `**Term.** Meaning.`"""

import itertools
import re
from functools import cache

from segmentation.ui.chapters.kit import TEXT_FOLDER

SIGNS = "Signs"


def entries() -> list[tuple[str, str]]:
    """Each term with its paragraph."""
    text = "\n\n".join(path.read_text("utf-8") for path in (TEXT_FOLDER / "glossary").glob("*.md"))
    paragraphs = [each for each in re.split(r"\n\s*\n", text.strip()) if each]
    return sorted((each.split("**")[1].casefold().rstrip("."), each) for each in paragraphs)


@cache
def glossary() -> str:
    def letter(entry: tuple[str, str]) -> str:
        return entry[0][0].upper() if "a" <= entry[0][0] <= "z" else SIGNS

    ordered = sorted(entries(), key=lambda entry: letter(entry) != SIGNS)
    sections = {
        heading: "\n\n".join([f"### {heading}", *(paragraph for _, paragraph in group)])
        for heading, group in itertools.groupby(ordered, letter)
    }
    index = "&ensp;".join(f"[{heading}](#{heading.lower()})" for heading in sections)
    return "\n\n".join([index, *sections.values()])
