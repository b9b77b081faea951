"""Reading a file of any size in bounded memory, and undoing what editors and shells do to it."""

import codecs
import json
import os
import shlex
import stat
from collections.abc import Iterable, Iterator
from io import FileIO
from itertools import chain
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.model import MIB

CHUNK = 1 << 16  # larger buffers come fresh from the kernel, and pay for page faults each time
MAX_CASE_BYTES = 512 * MIB


def open_regular(path: Path, most_bytes: int | None = None) -> FileIO:
    """Open a file, unless it is too large, or is a pipe or a device that might never end."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise JudgeError(f"{path} is not a regular file")
    if most_bytes and status.st_size > most_bytes:
        raise too_large(path, most_bytes)
    return open(path, "rb", buffering=0)


def too_large(source: object, most_bytes: int = MAX_CASE_BYTES) -> JudgeError:
    return JudgeError(f"{source} is larger than {most_bytes // MIB} MiB, the limit for such a file")


def read_small(path: Path, most_bytes: int) -> bytes:
    with open_regular(path, most_bytes) as file:
        return file.read()


def read_start(path: Path, count: int) -> bytes:
    with open_regular(path) as file:
        return file.read(count)


def read_chunks(path: Path, most_bytes: int | None = None) -> Iterator[bytes]:
    with open_regular(path, most_bytes) as file:
        while chunk := file.read(CHUNK):
            yield chunk


def read_clean(path: Path) -> Iterator[bytes]:
    """Read one of a case's files, and `clean` it."""
    return clean(read_chunks(path, MAX_CASE_BYTES), path)


def is_clean(path: Path) -> bool:
    """Tell whether `clean` would leave one of a case's files as it is."""
    last_chunk = b""
    for chunk in read_chunks(path, MAX_CASE_BYTES):
        if b"\r" in chunk or (not last_chunk and json.detect_encoding(chunk) != "utf-8"):
            return False
        last_chunk = chunk
    return not last_chunk or last_chunk.endswith(b"\n")


def is_binary(path: Path) -> bool:
    """Tell whether a file is an archive, a program or the like, as far as its start shows."""
    start = read_start(path, CHUNK)
    return 0 in start and json.detect_encoding(start) == "utf-8"


def clean(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Yield a text as UTF-8 with no byte-order mark, and with every line ending in LF.

    It may be in UTF-8, UTF-16 or UTF-32. In any other encoding, only its line ends change. `source`
    is what an error calls the text.
    """
    chunks = iter(chunks)
    first = next(chunks, b"")
    encoding = json.detect_encoding(first)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    held, last_byte = b"", b"\n"
    try:
        for text in codecs.iterdecode(chain([first], chunks), encoding, errors):
            chunk = held + text.encode(errors=errors)
            held = chunk[len(chunk.rstrip(b"\r")) :][-2:]  # the next chunk may complete a line end
            # CR CR LF is CRLF written through a second translation.
            chunk = chunk.removesuffix(held).replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
            last_byte = chunk[-1:] or last_byte
            yield chunk.replace(b"\r", b"\n")
    except UnicodeError:
        raise JudgeError(f"{source} is broken {encoding.upper()}; save it as UTF-8") from None
    if held or last_byte != b"\n":
        yield b"\n" * max(len(held), 1)


def require_utf8(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Pass a clean text on, and raise at the first line that is not UTF-8."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    line = 1
    for chunk in chunks:
        try:
            decoder.decode(chunk)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise JudgeError(f"{source}: line {line} is not UTF-8; save it as UTF-8") from None
        line += chunk.count(b"\n")
        yield chunk


def decode(data: bytes, source: object) -> str:
    """Read a small text, such as a settings file, that must be in one of those three encodings."""
    return b"".join(require_utf8(clean([data], source), source)).decode()


def split_as_shell(line: str, complaint: str) -> tuple[str, ...]:
    """Split a command into its words. An error begins with `complaint`."""
    try:
        return tuple(shlex.split(line))
    except ValueError as error:
        raise JudgeError(f"{complaint}: {str(error).lower()}") from None
