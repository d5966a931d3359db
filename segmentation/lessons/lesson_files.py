"""A lesson.md: each `##` heading starts a step, whose first link is its experiment."""

import re
import textwrap
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

# With HTML off, a heading or a link directly after a tag is still seen.
MARKDOWN = MarkdownIt("commonmark", {"html": False})
DETAILS = re.compile(
    r"<details\b[^>]*>\s*(?:<summary\b[^>]*>(.*?)</summary>)?(.*?)(?:</details>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
INLINE_CODE = re.compile(r"(`+)[^`\n]+\1")
INLINE_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)")


class Link(NamedTuple):
    target: str
    line: int  # In lesson.md, from 1.


class Answer(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True)
class Step:
    title: str
    parts: tuple[str | Answer, ...]  # Markdown, and the answers between it.
    link: Link | None


@dataclass(frozen=True)
class Lesson:
    title: str
    introduction: str
    steps: tuple[Step, ...]


def parse_lesson(text: str) -> Lesson:
    text = _without_comments(re.sub(r"\r\n?", "\n", text))
    lines, tokens = text.split("\n"), MARKDOWN.parse(text)
    titles = {
        (token.markup, token.map[0]): inline.content
        for token, inline in pairwise(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    }
    starts = [line for markup, line in titles if markup == "##"]
    steps = tuple(
        _step(titles["##", start], "\n".join(lines[start + 1 : end]), first_line=start + 2)
        for start, end in pairwise([*starts, len(lines)])
    )
    preface = lines[: starts[0]] if starts else lines
    title = "Lesson"
    for markup, line in titles:
        if markup == "#" and line < len(preface):
            title, preface = titles[markup, line], preface[line + 1 :]
            break
    return Lesson(title, "\n".join(preface).strip(), steps)


def _step(title: str, text: str, first_line: int) -> Step:
    parts: list[str | Answer] = []
    link, start = None, 0
    for details in [*DETAILS.finditer(_without_code(text)), None]:
        prose = text[start : details.start() if details else len(text)]
        if link is None and (link := _first_link(prose, first_line + text.count("\n", 0, start))):
            prose = _without_link(prose, link.line - first_line - text.count("\n", 0, start))
        parts += [prose.strip("\n")] if prose.strip() else []
        if details:
            label, answer = (text[slice(*details.span(group))] for group in (1, 2))
            label = re.sub(r"</?\w+>", "", label).strip() or "Answer"
            parts.append(Answer(label, textwrap.dedent(answer).strip()))
            start = details.end()
    return Step(title, tuple(parts), link)


def _first_link(prose: str, first_line: int) -> Link | None:
    for block in MARKDOWN.parse(prose):
        line = first_line + (block.map[0] if block.map else 0)
        for token in block.children or ():
            if token.type == "link_open":
                return Link(str(token.attrs["href"]), line)
            line += token.type in ("softbreak", "hardbreak")
            # Markdown allows no space in an address, but people write files' names with them.
            if token.type == "text" and (loose := INLINE_LINK.search(token.content)):
                return Link(loose[0][len(loose[1]) + 3 : -1], line)
    return None


def _without_link(prose: str, line: int) -> str:
    """The experiment is on the screen, so only a link's words stay, if they are in a sentence."""
    lines = prose.split("\n")
    is_alone = INLINE_LINK.fullmatch(lines[line].strip(" ."))
    lines[line] = "" if is_alone else INLINE_LINK.sub(r"\1", lines[line], count=1)
    return "\n".join(lines)


def _without_code(text: str) -> str:
    """The text with its code overwritten, so that a tag in an example is not taken for one."""
    lines = text.split("\n")
    for token in MARKDOWN.parse(text):
        if token.type == "fence" and token.map:
            lines[slice(*token.map)] = ["x" * len(line) for line in lines[slice(*token.map)]]
    return INLINE_CODE.sub(lambda code: "x" * len(code[0]), "\n".join(lines))


def _without_comments(text: str) -> str:
    """A comment is the lecturer's own note. Its line breaks stay, to keep the lines' numbers."""
    for comment in reversed(list(COMMENT.finditer(_without_code(text)))):
        start, end = comment.span()
        text = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    return text
