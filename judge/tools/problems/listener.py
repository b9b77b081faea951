"""Receiving problems from the Competitive Companion extension, which posts each to this machine."""

import errno
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import Empty, SimpleQueue
from socketserver import ThreadingTCPServer

from judge.core.errors import JudgeError
from judge.core.model import MIB
from judge.core.signals import signals_held
from judge.core.wording import counted
from judge.tools.problems import companion

DEFAULT_PORT = 10043  # one of those that the extension sends to without being told
MAX_BODY_BYTES = 8 * MIB
PATIENCE_S = 30  # for the rest of a contest: the extension never sends a problem again

_SHUTDOWN_POLL_S = 0.05
_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


def receive(port: int, say: Callable[[str], None]) -> Iterator[companion.Task]:
    """Yield one problem, or all those of one contest."""
    try:
        server = _Server(port)
    except OSError as error:
        cause = "another program has it" if error.errno == errno.EADDRINUSE else error.strerror
        advice = "choose another with --port, and add that one in the extension's options"
        raise JudgeError(f"cannot listen on port {port}: {cause}; {advice}") from None
    with signals_held():
        threading.Thread(target=server.serve_forever, args=(_SHUTDOWN_POLL_S,), daemon=True).start()
    awaited: Counter[str] = Counter()  # for each contest that has begun, how many more are to come
    try:
        say(f"Listening on 127.0.0.1:{port}. Click Competitive Companion on a problem or contest.")
        while not awaited or awaited.total() > 0:
            arrival = server.arrivals.get(timeout=PATIENCE_S if awaited else None)
            if isinstance(arrival, str):
                say(f"Refused a request: {arrival}")
                continue
            contest, size = companion.contest_of(arrival)
            if awaited[contest] == 0:
                awaited[contest] = size
            awaited[contest] -= 1
            yield arrival
    except Empty:
        missing = counted(awaited.total(), "problem")
        raise JudgeError(f"{missing} of the contest never came; send each from its page") from None
    finally:
        server.shutdown()
        server.server_close()


class _Server(ThreadingTCPServer):
    """It replies from threads of its own, as the extension waits for only half a second."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Request)
        self.arrivals: SimpleQueue[companion.Task | str] = SimpleQueue()  # a string is a refusal
        # A reply lets the next request come, which must queue later.
        self.in_order = threading.Lock()


class _Request(BaseHTTPRequestHandler):
    server: _Server
    timeout = PATIENCE_S

    def handle(self) -> None:
        with suppress(OSError):  # the sender has gone
            super().handle()

    def do_POST(self) -> None:
        status, arrival = self._read()
        with self.server.in_order:
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Length", "0")
                self.end_headers()
            self.server.arrivals.put(arrival)

    def _read(self) -> tuple[HTTPStatus, companion.Task | str]:
        length, origin = self.headers.get("Content-Length", ""), self.headers.get("Origin")
        if not length.isdecimal():
            return HTTPStatus.LENGTH_REQUIRED, "it does not state its length"
        size = float(length)  # `int` refuses thousands of digits
        if size > MAX_BODY_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {MAX_BODY_BYTES // MIB} MiB"
        body = self.rfile.read(int(size))
        if origin is not None and not origin.startswith(_EXTENSION_ORIGINS):
            return HTTPStatus.FORBIDDEN, f"it comes from a web page, {origin:.100}"
        try:
            return HTTPStatus.OK, companion.read_task(body, "its body")
        except JudgeError as error:
            return HTTPStatus.BAD_REQUEST, str(error)

    def log_message(self, *_: object) -> None:
        """Refusals are reported with the problems, in plainer words."""
