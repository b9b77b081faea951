"""Reading a file of any size in bounded memory, and undoing what editors and shells do to it."""

import codecs
import os
import stat
from _blake2 import blake2b  # hashlib's own, without the 4 ms that it takes to load OpenSSL
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.model import MIB, JudgeError

CHUNK = 1 << 16  # larger buffers come fresh from the kernel, and pay for page faults each time
MAX_CASE_BYTES = 512 * MIB

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ANY_MARK = tuple(_MARKS)


class Text:
    """A file read by offset, and closed when it is dropped. A small one is held in memory.

    It uses bare descriptors: a buffered file costs three more system calls for each tiny case.
    """

    _fd: int | None = None

    def __init__(self, path: Path, most_bytes: int | None = MAX_CASE_BYTES) -> None:
        self.path = path
        self._fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)  # a FIFO must not block
        status = os.fstat(self._fd)
        self.size = status.st_size
        if not stat.S_ISREG(status.st_mode):
            raise JudgeError(f"{path} is not a regular file")
        if most_bytes and self.size > most_bytes:
            raise too_large(path, most_bytes)
        self._content = os.pread(self._fd, self.size, 0) if self.size <= CHUNK else None

    def __del__(self) -> None:
        if self._fd is not None:
            os.close(self._fd)

    def read(self, at: int, count: int) -> bytes:
        if self._content is not None:
            return self._content[at : at + count]
        assert self._fd is not None
        return os.pread(self._fd, count, at)

    def chunks(self, end: int | None = None) -> Iterator[bytes]:
        end = self.size if end is None else end
        return (self.read(at, min(CHUNK, end - at)) for at in range(0, end, CHUNK))

    def starts_clean(self) -> bool:
        head = self.read(0, 64)
        if head.isascii() and 0 not in head:  # as nearly every file is
            return True
        return not head.startswith(codecs.BOM_UTF8) and not _wide_encoding(head)

    def is_clean(self) -> bool:
        for at in range(0, self.size, CHUNK):
            if b"\r" in (chunk := self.read(at, CHUNK)):
                return False
        return self.size == 0 or (chunk.endswith(b"\n") and self.starts_clean())


def too_large(source: object, most_bytes: int = MAX_CASE_BYTES) -> JudgeError:
    return JudgeError(f"{source} is larger than {most_bytes // MIB} MiB, the limit for such a file")


def read_small(path: Path, most_bytes: int) -> bytes:
    return b"".join(Text(path, most_bytes).chunks())


def clean(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Yield the text as UTF-8 with no byte-order mark, and with every line ending in LF.

    Stored cases must keep opening, in each of these forms, and `open` reads only some of them.
    """
    held, last = b"", b"\n"
    for chunk in _as_utf8(iter(chunks), source):
        chunk = held + chunk
        # The next chunk may complete a line end.
        held = chunk[-2:] if chunk.endswith(b"\r\r") else b"\r" * chunk.endswith(b"\r")
        chunk = chunk[: len(chunk) - len(held)]
        # CR CR LF is CRLF written through a second translation.
        chunk = chunk.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        last = chunk[-1:] or last
        yield chunk
    yield b"\n" * (len(held) or last != b"\n")


def cleaned(data: bytes, source: object) -> bytes:
    return b"".join(clean([data], source))


def stamp(path: str | Path) -> list[int] | None:
    """Changes whenever the file does: no editor or copy can set the ctime back."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]


def fingerprint(data: bytes) -> str:
    return blake2b(data).hexdigest()


def digest(path: Path, exact: bool = False) -> bytes:
    """Equal for two files just when the judge reads them alike."""
    hasher = blake2b(digest_size=32)
    chunks = Text(path).chunks()
    for chunk in chunks if exact else clean(chunks, path):
        hasher.update(chunk)
    return hasher.digest()


def _wide_encoding(head: bytes) -> str | None:
    if head.startswith(_ANY_MARK):
        return next(name for mark, name in _MARKS.items() if head.startswith(mark))
    if b"\0" in head and len(head) % 2 == 0 and len(head) >= 4:  # ASCII as UTF-16, with no mark
        for name, low, high in ("utf-16-le", 0, 1), ("utf-16-be", 1, 0):
            if all(head[low::2]) and not any(head[high::2]):
                return name
    return None


def _as_utf8(chunks: Iterator[bytes], source: object) -> Iterator[bytes]:
    first = next(chunks, b"")
    if encoding := _wide_encoding(first[:64]):
        try:
            yield from map(str.encode, codecs.iterdecode(chain([first], chunks), encoding))
        except UnicodeError:
            raise JudgeError(f"{source} is broken {encoding.upper()}; save it as UTF-8") from None
    else:
        yield from chain([first.removeprefix(codecs.BOM_UTF8)], chunks)


def valid(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Pass on a clean text, which must be UTF-8."""
    decoder, line = codecs.getincrementaldecoder("utf-8")(), 1
    for chunk in chunks:
        try:
            decoder.decode(chunk)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise JudgeError(f"{source}: line {line} is not UTF-8; save it as UTF-8") from None
        line += chunk.count(b"\n")
        yield chunk


def decode(data: bytes, source: object) -> str:
    return b"".join(valid(clean([data], source), source)).decode()
