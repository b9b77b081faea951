"""The files of an ICPC package, and the account of what has become of each."""

from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.build.languages import is_companion, is_source
from judge.core.build.scripts import BUILD, RUN
from judge.core.errors import JudgeError
from judge.core.files.text import decode, read_small
from judge.core.files.walk import is_inside
from judge.core.files.writing import Content
from judge.core.model import MIB
from judge.tools.common import yaml
from judge.tools.common.archive import list_content
from judge.tools.packages.importing.table import Table

NO_SUCH_SETTING = "this judge has no such setting"


class Contents:
    """Files are named by their paths from the top.

    Every file starts in `left_out`, and is struck off once it is read or claimed.
    """

    def __init__(self, top: Path) -> None:
        tree = list_content("the package", top)
        if reasons := list(tree.unreadable.values()):
            raise JudgeError(reasons[0])
        self.top = top
        self.broken_links = sorted(tree.dangling)
        self.names = sorted(set(tree.files) - set(tree.dangling))
        # Files and settings, each with the reason where there is one.
        self.left_out = dict.fromkeys(self.names, "")
        self.left_out |= {link: f"it is {self.kind_of_link(link)}" for link in tree.dangling}
        self.notes: list[str] = []
        self.constants: dict[str, str] = {}
        self._children: dict[str, dict[str, None]] = {}  # of each folder that holds any file
        for name in self.names:
            while name:
                folder = name.rpartition("/")[0]
                self._children.setdefault(folder, {})[name] = None
                name = folder

    def is_folder(self, name: str) -> bool:
        return name in self._children

    def children(self, folder: str) -> list[str]:
        """List what is directly in a folder, in the format's order, where 10 comes before 2."""
        return sorted(self._children.get(folder, ()))

    def files_under(self, name: str) -> list[str]:
        """List the files in a folder, or else the one file that has this name."""
        if not self.is_folder(name):
            return [name]
        return [file for child in self.children(name) for file in self.files_under(child)]

    def broken_links_under(self, name: str) -> list[str]:
        return [link for link in self.broken_links if f"{link}/".startswith(f"{name}/")]

    def kind_of_link(self, link: str) -> str:
        if is_inside(self.top / link, self.top):
            return "a link to nothing"
        return "a link that leads outside the package (`cp -RL` makes a copy that has no links)"

    def leave_out(self, name: str, reason: str) -> None:
        for file in self.files_under(name):
            self.left_out[file] = reason

    def claim(self, name: str) -> Content:
        """Return a file's content to be stored, with the package's constants filled in."""
        self.left_out.pop(name, None)
        path = self.top / name
        is_text = is_source(path) or is_companion(path) or path.suffix == ".md"
        if self.constants and (is_text or path.name in (BUILD, RUN)):
            return self._fill_constants(read_small(path, MAX_SOURCE_BYTES))
        return path

    def read(self, name: str) -> str | None:
        """Read a file of settings, if it is there."""
        path = self.top / name
        if path.is_symlink() and not (is_inside(path, self.top) and path.exists()):
            raise JudgeError(f"{name} is {self.kind_of_link(name)}")
        if not path.is_file():
            return None
        self.left_out.pop(name, None)
        return decode(self._fill_constants(read_small(path, MIB)), name)

    def read_table(self, name: str) -> Table | None:
        text = self.read(name)
        if text is None:
            return None
        values, repeated_keys = yaml.parse(text, name)
        for key in dict.fromkeys(repeated_keys):
            self.notes.append(f"{name} gives {key} more than once, and the last counts.")
        return Table(name, values)

    def _fill_constants(self, text: bytes) -> bytes:
        for name, value in self.constants.items():
            text = text.replace(b"{{%s}}" % name.encode(), value.encode())
        return text
