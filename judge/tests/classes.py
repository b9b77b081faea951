"""Marking a class, and reading its spreadsheet."""

import csv
import io
import shutil
import zipfile


def write_zip(path, files):
    """A value that is a dictionary becomes a zip inside it."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            is_zip = isinstance(content, dict)
            archive.writestr(
                name, write_zip(io.BytesIO(), content).getvalue() if is_zip else content
            )
    return path


def rows(space):
    return list(csv.DictReader(io.StringIO(space.read("results/marks.csv").decode("utf-8-sig"))))


def mark(space, files, *flags, source="class", **variables):
    """Hand the files in, as a folder or a zip. Give each student's row, and the ending."""
    if source.endswith(".zip"):
        write_zip(space.root / source, files)
    else:
        for name, content in files.items():
            space.write(f"{source}/{name}", content)
    shutil.rmtree(space.root / "results", ignore_errors=True)
    finished = space.judge("mark", "sum", source, "results", *flags, **variables)
    return {row["student"]: row for row in rows(space)}, finished


def marks(space, files, **options):
    return {name: row["marks"] for name, row in mark(space, files, **options)[0].items()}
