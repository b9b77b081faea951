"""Runs a Python helper as `python SCRIPT` would, but notes an uncaught exception.

    host.py RAISED REPLAY RECORD SCRIPT [ARGUMENT...]

The exception's name goes to the file RAISED. REPLAY and RECORD are "", or files for draws.py.

With no arguments, it waits for the launcher to send them. For each helper it forks a successor, and
then becomes that helper, so that no interpreter has to start. It never imports the judge.
"""

import _socket
import gc
import os
import sys
from _io import TextIOWrapper
from types import CodeType, ModuleType

# Importing one of these changes nothing that a helper can see, so it is done once, before forking.
PRELOADED = {
    *("argparse", "array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions"),
    *("functools", "heapq", "itertools", "json", "math", "operator", "pathlib", "random", "re"),
    *("string", "typing"),
}

compiled: dict[tuple[str, bytes], CodeType] = {}


def load(script: str) -> CodeType:
    """The file is read each time, so that an edit counts at once."""
    with open(script, "rb") as file:
        key = script, file.read()
    if key not in compiled:
        compiled[key] = compile(key[1], script, "exec", dont_inherit=True)
    return compiled[key]


def await_job() -> list[str]:
    launcher = _socket.socket(fileno=os.dup(0))
    while True:
        text, extras, _, _ = launcher.recvmsg(1 << 17, _socket.CMSG_SPACE(12))
        if not text:
            os._exit(0)
        streams = memoryview(extras[0][2]).cast("i")
        folder, _input, _output, _python, _host, *arguments, _end = os.fsdecode(text).split("\0")
        for name in PRELOADED.intersection(load(arguments[3]).co_names):
            __import__(name)
        if arguments[2]:
            __import__("random")
        gc.freeze()  # or each collection would copy every page
        if successor := os.fork():
            os.setpgid(successor, successor)  # out of reach of the signal that ends this helper
            launcher.send(b"%d" % successor)
            launcher.close()
            os.chdir(folder)
            adopt(list(streams))
            return arguments
        for stream in streams:
            os.close(stream)


def adopt(streams: list[int]) -> None:
    """Python has looked at the old streams, so it needs new objects for the new ones."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[fd], fd)
        os.close(streams[fd])
        old = getattr(sys, name)
        file = open(fd, "wb" if fd else "rb", closefd=False)  # noqa: SIM115
        new = TextIOWrapper(file, old.encoding, old.errors, "\n", line_buffering=fd == 2)
        new.mode = old.mode  # type: ignore[misc]
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def run(raised: str, replay: str, record: str, script: str, *arguments: str) -> None:
    code = load(script)
    sys.argv = [script, *arguments]
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = script
    vars(main)["__builtins__"] = sys.modules["builtins"]
    if record:
        draws: dict[str, object] = {"__name__": "draws", "REPLAY": replay, "RECORD": record}
        exec(load(DRAWS), draws)
    try:
        exec(code, vars(main))
    except Exception as error:
        with open(raised, "w") as note:
            note.write(type(error).__name__)
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


DRAWS = os.path.join(os.path.dirname(__file__), "draws.py")

if __name__ == "__main__":
    itself = sys.modules["__main__"]  # kept alive, though the helper takes its name
    if not sys.argv[1:]:
        load(DRAWS)
    run(*(sys.argv[1:] or await_job()))
