"""The sources of problems that `new --from` reads."""

import tempfile
from pathlib import Path

from judge.model import Progress
from judge.packages import companion
from judge.packages.base import Destination, Download, ProblemSource
from judge.packages.icpc import importer
from judge.problem.draft import Draft, store_draft
from judge.problem.layout import Layout

# The first that recognises a download reads it. The last takes anything.
SOURCES: tuple[ProblemSource, ...] = (importer, companion)


def import_problem(
    download: Download, layout: Layout, name: str, progress: Progress
) -> tuple[Draft, list[Path]]:
    """Store the download as a new problem, and return its draft and the paths of its files."""
    reader = next(source for source in SOURCES if source.recognises(download))
    with tempfile.TemporaryDirectory() as scratch:
        draft = reader.make_draft(download, Destination(layout, name, Path(scratch), progress))
        return draft, store_draft(layout, name, draft)
