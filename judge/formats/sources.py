"""A program's source: one file, or a folder with its own headers or modules."""

import codecs
import os
from pathlib import Path

from judge.formats.text import read_small
from judge.model import CPP_SUFFIXES, MIB, CompileError, JudgeError

MAX_SOURCE_BYTES = 16 * MIB


def parts_of(source: Path) -> list[Path]:
    """The files to build, with the one that holds the main program first."""
    if not source.is_dir():
        return [source]
    files = sorted(path for path in source.iterdir() if not path.name.startswith("."))
    if cpp := [path for path in files if path.suffix in CPP_SUFFIXES]:
        return sorted(cpp, key=lambda path: path.stem not in ("main", source.name))
    python = [path for path in files if path.suffix == ".py"]
    mains = [path for path in python if path.stem in ("main", "__main__", source.name)] or python
    if len(mains) != 1:
        raise JudgeError(f"{source} must hold C++ sources, or one Python file, or a main.py")
    return mains


def read_source(source: Path) -> bytes:
    if not os.path.lexists(source):
        raise JudgeError(f"{source} is missing")
    code = read_small(source, MAX_SOURCE_BYTES)
    if code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CompileError(f"{source} is saved as UTF-16, which no judge reads; save it as UTF-8")
    return code


def require_python_syntax(source: Path, code: bytes) -> None:
    try:
        compile(code, source, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f"{source}:{error.lineno}" if error.lineno else source
        line = f"\n    {error.text.strip()}" if error.text else ""
        raise CompileError(f"{place}: {type(error).__name__}: {error.msg}{line}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise CompileError(f"{source}: {error or 'it is nested too deeply'}") from None
