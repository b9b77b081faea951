"""Reading a file of any size in bounded memory, and undoing what editors and shells do to it."""

import codecs
import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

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
_ANY_MARK = (codecs.BOM_UTF8, *_MARKS)


class Text:
    """An open file, read by offset. A small one is read once and held in memory."""

    def __init__(self, path: Path, most_bytes: int | None = None) -> None:
        self.path = path
        self._fd: int | None = os.open(path, os.O_RDONLY | os.O_NONBLOCK)  # a FIFO must not block
        try:
            status = os.fstat(self._fd)
            self.size = status.st_size
            if not stat.S_ISREG(status.st_mode):
                raise JudgeError(f"{path} is not a regular file")
            if most_bytes and self.size > most_bytes:
                raise too_large(path)
            if self.size <= CHUNK:
                self._content = os.pread(self._fd, self.size, 0)
                self.close()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None

    def read(self, at: int, count: int) -> bytes:
        if self._fd is None:
            return self._content[at : at + count]
        return os.pread(self._fd, count, at)

    def chunks(self, end: int | None = None) -> Iterator[bytes]:
        end = self.size if end is None else end
        return (self.read(at, min(CHUNK, end - at)) for at in range(0, end, CHUNK))


def too_large(source: object) -> JudgeError:
    return JudgeError(f"{source} is larger than {MAX_CASE_BYTES // MIB} MiB, the limit for a case")


def open_clean(path: Path, scratch: Path, copy: str) -> Text:
    """Open a case's file; or, if it needs cleaning, a clean copy of it in the scratch folder."""
    text = Text(path, MAX_CASE_BYTES)
    if _is_clean(text):
        return text
    with text:
        return Text(write_scratch(scratch / copy, clean(text.chunks(), path)))


def write_scratch(path: Path, chunks: Iterable[bytes]) -> Path:
    path.unlink(missing_ok=True)  # file systems flush a file that is truncated and written again
    with path.open("wb") as file:
        file.writelines(chunks)
    return path


def clean(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Yield the text as UTF-8 with no byte-order mark, and with every line ending in LF."""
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


def digest(path: Path, exact: bool = False) -> bytes:
    """Equal for two files just when the judge reads them alike."""
    hasher = hashlib.sha256()
    with Text(path, MAX_CASE_BYTES) as text:
        for chunk in text.chunks() if exact else clean(text.chunks(), path):
            hasher.update(chunk)
    return hasher.digest()


def _is_clean(text: Text) -> bool:
    if _wide_encoding(head := text.read(0, 64)) or head.startswith(_ANY_MARK):
        return False
    ends_well = text.size == 0 or text.read(text.size - 1, 1) == b"\n"
    return ends_well and not any(b"\r" in chunk for chunk in text.chunks())


def _wide_encoding(head: bytes) -> str | None:
    if head.startswith(_ANY_MARK):
        return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
    if b"\0" in head and len(head) % 2 == 0 and len(head) >= 4:  # ASCII as UTF-16, with no mark
        for name, low, high in ("utf-16-le", 0, 1), ("utf-16-be", 1, 0):
            if all(head[low::2]) and not any(head[high::2]):
                return name
    return None


def _as_utf8(chunks: Iterator[bytes], source: object) -> Iterator[bytes]:
    first = next(chunks, b"")
    encoding = _wide_encoding(first[:64])
    if encoding is None:
        yield first.removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        yield decoder.decode(first).encode()
        yield from (decoder.decode(chunk).encode() for chunk in chunks)
        decoder.decode(b"", final=True)
    except UnicodeError:
        raise JudgeError(f"{source} is broken {encoding.upper()}; save it as UTF-8") from None


def decode(data: bytes, source: object) -> str:
    """Clean and decode a text that must be valid."""
    text = cleaned(data, source)
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        line = text.count(b"\n", 0, error.start) + 1
        raise JudgeError(f"{source}: line {line} is not UTF-8; save it as UTF-8") from None
