"""Writing users' text into Markdown, so that it stays text."""

import os
import re
from urllib.parse import quote

# Mark-up, a table's bar, and what code hosts turn into a link by themselves.
_SPECIAL = r"[\\`*_\[\]<>&#~$|]|:(?=//)|(?<=www)\."


def as_markdown(text: str) -> str:
    """Make one line that Markdown shows as this text, with nothing in it taken as mark-up."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return re.sub(_SPECIAL, r"\\\g<0>", " ".join(printable.split()))


def as_link(url: str) -> str:
    """Make a link of a web address. Anything else, such as a script, stays text."""
    if url.startswith(("http://", "https://")):
        return f"<{quote(url, safe=':/?#[]@!$&()*+,;=%~')}>"
    return as_markdown(url)


def file_link(text: str, path: os.PathLike[str]) -> str:
    """Make a link that works from the current folder."""
    return f"[{as_markdown(text)}]({quote(os.fsencode(os.path.relpath(path)))})"
