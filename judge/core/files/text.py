"""Reading a file of any size in bounded memory, and undoing what editors and shells do to it."""

import codecs
import os
import shlex
import stat
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.model import MIB

CHUNK = 1 << 16  # larger buffers come fresh from the kernel, and pay for page faults each time
MAX_CASE_BYTES = 512 * MIB

_HEAD_BYTES = 64  # enough to tell the encoding by

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Text:
    """A file that is read by offset, and closed when it is dropped. A small one is held in memory.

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
        if end is None:
            end = self.size
        for at in range(0, end, CHUNK):
            yield self.read(at, min(CHUNK, end - at))

    def starts_clean(self) -> bool:
        """Tell whether the file is in UTF-8 with no byte-order mark, as far as its start shows."""
        head = self.read(0, _HEAD_BYTES)
        if head.isascii() and 0 not in head:  # as nearly every file is
            return True
        return not head.startswith(codecs.BOM_UTF8) and not _wide_encoding(head)

    def is_binary(self) -> bool:
        """Tell whether it is an archive, a program or the like, as far as its start shows."""
        return 0 in self.read(0, CHUNK) and not _wide_encoding(self.read(0, _HEAD_BYTES))

    def is_clean(self) -> bool:
        """Tell whether `clean` would leave the file as it is."""
        if self.size == 0:
            return True
        for at in range(0, self.size, CHUNK):
            chunk = self.read(at, CHUNK)
            if b"\r" in chunk:
                return False
        return chunk.endswith(b"\n") and self.starts_clean()


def too_large(source: object, most_bytes: int = MAX_CASE_BYTES) -> JudgeError:
    return JudgeError(f"{source} is larger than {most_bytes // MIB} MiB, the limit for such a file")


def read_small(path: Path, most_bytes: int) -> bytes:
    return b"".join(Text(path, most_bytes).chunks())


def clean(chunks: Iterable[bytes], source: object) -> Iterator[bytes]:
    """Yield the text as UTF-8 with no byte-order mark, and with every line ending in LF.

    Stored cases must keep opening as UTF-8, UTF-16 or UTF-32, with lines that end in LF, CR, CRLF
    or CR CR LF, or with no last line end. `open` reads only some of these forms.
    `source` is what an error calls the text, here and below.
    """
    held_returns = b""  # the next chunk may complete their line end
    last_byte = b"\n"
    for chunk in _as_utf8(iter(chunks), source):
        chunk = held_returns + chunk
        if chunk.endswith(b"\r\r"):
            held_returns = b"\r\r"
        elif chunk.endswith(b"\r"):
            held_returns = b"\r"
        else:
            held_returns = b""
        chunk = chunk.removesuffix(held_returns)
        # CR CR LF is CRLF written through a second translation.
        chunk = chunk.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if chunk:
            last_byte = chunk[-1:]
            yield chunk
    if held_returns:
        yield held_returns.replace(b"\r", b"\n")
    elif last_byte != b"\n":
        yield b"\n"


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
    return b"".join(require_utf8(clean([data], source), source)).decode()


def split_as_shell(line: str, complaint: str) -> tuple[str, ...]:
    """Split a command into its words. An error begins with `complaint`."""
    try:
        return tuple(shlex.split(line))
    except ValueError as error:
        raise JudgeError(f"{complaint}: {str(error).lower()}") from None


def _as_utf8(chunks: Iterator[bytes], source: object) -> Iterator[bytes]:
    first = next(chunks, b"")
    encoding = _wide_encoding(first[:_HEAD_BYTES])
    if encoding is None:
        yield first.removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    try:
        for text in codecs.iterdecode(chain([first], chunks), encoding):
            yield text.encode()
    except UnicodeError:
        raise JudgeError(f"{source} is broken {encoding.upper()}; save it as UTF-8") from None


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    if len(head) < 4 or len(head) % 2 != 0:
        return None
    # ASCII that is saved as UTF-16 with no mark has a zero in every other byte.
    even_bytes, odd_bytes = head[0::2], head[1::2]
    if all(even_bytes) and not any(odd_bytes):
        return "utf-16-le"
    if all(odd_bytes) and not any(even_bytes):
        return "utf-16-be"
    return None
