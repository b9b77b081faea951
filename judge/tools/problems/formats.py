"""The sources of problems that `new --from` reads."""

import tempfile
import zipfile
from pathlib import Path

from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.tools.common.archive import as_folder
from judge.tools.common.download import Destination, Download, ProblemSource
from judge.tools.common.draft import Draft, store_draft
from judge.tools.packages.importing import importer
from judge.tools.problems import companion, plain_folder

# The first that recognises a download reads it. The last takes anything.
SOURCES: tuple[ProblemSource, ...] = (importer, plain_folder, companion)


def import_problem(
    download: Download, layout: Layout, name: str, console: Console
) -> tuple[Draft, list[Path]]:
    """Store the download as a new problem, and return its draft and the paths of its files."""
    with tempfile.TemporaryDirectory() as scratch:
        if download.path and _is_folder_or_zip(download.path):
            unpacked = Path(scratch, "unpacked")
            unpacked.mkdir()
            download = download._replace(folder=as_folder(download.path, unpacked))
        reader = next(source for source in SOURCES if source.recognises(download))
        draft = reader.make_draft(download, Destination(layout, name, Path(scratch), console))
        return draft, store_draft(layout, name, draft)


def _is_folder_or_zip(path: Path) -> bool:
    if path.is_dir() or path.suffix.lower() in (".zip", ".kpp"):
        return True
    return path.is_file() and zipfile.is_zipfile(path)
