"""The Markdown files of the manual, as HTML. Each keeps its path, so that their links to each other work as written."""

import re
from collections import Counter
from functools import cache
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import TYPE_CHECKING, Final, NamedTuple
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it.token import Token

ROOT: Final = Path(__file__).parents[2]  # The wheel has these files beside the packages, as the checkout does.
FRONT: Final = "README.md"
_PICTURES: Final = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
# A page of the manual says which of the product's pages it explains, as in <!-- Help for: /screens /host -->
_EXPLAINS: Final = re.compile(r"^<!-- Help for: (.*?) -->", re.MULTILINE)
_MOST_FOUND: Final = 30


class Section(NamedTuple):
    anchor: str
    title: str
    level: int
    words: list[str]


class Page(NamedTuple):
    path: str
    html: Markup
    sections: list[Section]
    links: list[str]  # the paths that it links to, in order
    explains: list[str]

    @property
    def title(self) -> str:
        return self.sections[0].title


class Found(NamedTuple):
    page: Page
    section: Section
    excerpt: str


@cache
def files() -> dict[str, Path]:
    found = [ROOT / FRONT, *sorted((ROOT / "docs").rglob("*")), ROOT / "CHANGELOG.md"]
    return {file.relative_to(ROOT).as_posix(): file for file in found if file.suffix.lower() in (".md", *_PICTURES)}


@cache
def pages() -> dict[str, Page]:
    """In the order of the front page's last link to each, which is its table of contents."""
    read = {path: _read(path, file) for path, file in files().items() if path.endswith(".md")}
    listed = reversed(dict.fromkeys(reversed(read[FRONT].links)))
    return {path: read[path] for path in (FRONT, *listed, *read) if path in read}


def page_about(place: str) -> str:
    top = "/" + place.strip("/").partition("/")[0]
    return next((page.path for page in pages().values() if top in page.explains), FRONT)


def search(query: str) -> list[Found]:
    """The sections that have every word. Those with the words in their titles come first."""
    sought, ranked = query.casefold().split(), []
    for page in pages().values():
        for section in page.sections:
            text = " ".join(" ".join(section.words).split())
            title, body = f"{page.title} {section.title}".casefold(), text.casefold()
            if sought and all(word in title or word in body for word in sought):
                start = text.rfind(" ", 0, max(0, body.find(sought[0]) - 60)) + 1
                excerpt = ("…" if start else "") + text[start : start + 220] + ("…" if text[start + 220 :] else "")
                rank = sum(word in title for word in sought), sum(map(body.count, sought))
                ranked.append((rank, Found(page, section, excerpt)))
    return [found for _, found in sorted(ranked, key=lambda each: each[0], reverse=True)[:_MOST_FOUND]]


def _read(path: str, file: Path) -> Page:
    from markdown_it import MarkdownIt  # Only the reader needs it, and only once Help is opened.

    text, markdown = file.read_text(encoding="utf-8"), MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = markdown.parse(text)
    sections: list[Section] = []
    links: list[str] = []
    anchors: Counter[str] = Counter()
    for before, token in zip([None, *tokens], tokens, strict=False):
        words = "".join(_words_of(child) for child in token.children or ())
        if before and before.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")  # as GitHub makes them
            before.attrs["id"] = f"{anchor}-{anchors[anchor]}" if anchors[anchor] else anchor
            anchors[anchor] += 1
            sections.append(Section(str(before.attrs["id"]), words, int(before.tag[1]), []))
        elif sections and token.type != "html_block":
            sections[-1].words.append(words or token.content)
        links += [_follow(path, child) for child in token.children or () if child.type == "link_open"]
    html = markdown.renderer.render(tokens, markdown.options, {})
    # What is too wide for a phone scrolls by itself, which a keyboard must be able to do too.
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>').replace("</table>", "</table></div>")
    untitled = [Section("", file.stem, 1, [])]
    explains = " ".join(_EXPLAINS.findall(text)).split()
    return Page(path, Markup(html.replace("<pre>", '<pre tabindex="0">')), sections or untitled, links, explains)


def _words_of(token: "Token") -> str:
    return " " if token.type == "softbreak" else token.content if token.type in ("text", "code_inline") else ""


def _follow(path: str, link: "Token") -> str:
    """The file that a link leads to. One that leads to the source code is left as plain words."""
    address = urlsplit(str(link.attrs["href"]))
    if address.scheme or not address.path:
        return ""
    target = normpath(PurePosixPath(path).parent / unquote(address.path))
    if target not in files():
        del link.attrs["href"]
    return target
