"""Runs a Python helper as `python SCRIPT` would, but notes an uncaught exception.

    host.py RAISED REPLAY RECORD SCRIPT [ARGUMENT...]

The exception's name goes to the file RAISED. REPLAY and RECORD are "", or files for draws.py.

With no arguments, it waits for the launcher to send them. For each helper it forks a successor, and
then becomes that helper, so that no interpreter has to start. It never imports the judge.
"""

import _socket
import atexit
import gc
import os
import sys
from _io import TextIOWrapper, _IOBase
from types import CodeType, ModuleType

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import TextIO

# Importing one of these changes nothing that a helper can see, so it is done once, before forking.
PRELOADED = {
    *("argparse", "array", "bisect", "collections", "collections.abc", "copy", "dataclasses"),
    *("decimal", "fractions", "functools", "heapq", "itertools", "json", "math", "operator"),
    *("__future__", "pathlib", "random", "re", "string", "typing"),
}

DRAWS = os.path.join(os.path.dirname(__file__), "draws.py")

scripts: dict[str, tuple[bytes, CodeType, str]] = {}  # a path's text, its code and its real folder


def load(script: str) -> CodeType:
    """The file is read each time, so that an edit counts at once."""
    with open(script, "rb", buffering=0) as file:
        text = file.readall()
    if script not in scripts or scripts[script][0] != text:
        code = compile(text, script, "exec", dont_inherit=True)
        scripts[script] = text, code, os.path.dirname(os.path.realpath(script))
    return scripts[script][1]


def await_job() -> list[str]:
    """Whatever can be done before the fork is, since each page touched after it must be copied."""
    launcher = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)  # which is /dev/null, and so is as seekable as a helper's files
    renew_streams()
    while True:
        text, extras, _, _ = launcher.recvmsg(1 << 17, _socket.CMSG_SPACE(12))
        if not text:
            os._exit(0)
        streams = memoryview(extras[0][2]).cast("i").tolist()
        folder, given, _output, _python, _host, *arguments, _end = os.fsdecode(text).split("\0")
        code = load(arguments[3])
        names = code.co_names + (scripts[DRAWS][1].co_names if arguments[2] else ())
        for name in PRELOADED.intersection(names):
            if name not in sys.modules:
                __import__(name)
        gc.freeze()  # or each collection would touch every page
        if successor := os.fork():
            break
        for stream in streams:
            os.close(stream)
    os.setpgid(successor, successor)  # out of reach of the signal that ends this helper
    launcher.send(b"%d" % successor)
    launcher.close()
    os.chdir(folder)
    for fd, stream in enumerate(streams):
        os.dup2(stream, fd)
        os.close(stream)
    if not given:  # it has pipes, and no files
        renew_streams()
    return arguments


def renew_streams() -> None:
    """Python looks at a stream once, when it makes the object for it."""
    for fd, name in enumerate(("stdin", "stdout")):
        old = getattr(sys, name)
        file = open(fd, "wb" if fd else "rb", closefd=False)  # noqa: SIM115
        new = TextIOWrapper(file, old.encoding, old.errors, "\n")
        new.mode = old.mode  # type: ignore[misc]
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def run(raised: str, replay: str, record: str, script: str, *arguments: str) -> None:
    _, code, sys.path[0] = scripts[script]
    sys.argv = [script, *arguments]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = script
    vars(main)["__builtins__"] = sys.modules["builtins"]
    if record:
        exec(scripts[DRAWS][1], {"__name__": "draws", "REPLAY": replay, "RECORD": record})
    crashes = []

    def note(error: BaseException) -> None:
        if not isinstance(error, SystemExit):
            crashes.append(error)
            with open(raised, "w") as file:
                file.write(type(error).__name__)
            trace = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)

    # Deep recursion is often run in a thread, whose crash Python itself would count as success.
    owner, hook = (
        ("threading", "excepthook") if "threading" in sys.modules else ("_thread", "_excepthook")
    )
    setattr(sys.modules[owner], hook, lambda crash: note(crash.exc_value))
    streams, status = (sys.stdout, sys.stderr), None
    try:
        exec(code, vars(main))
    except SystemExit as ending:
        status = ending.code
    except Exception as error:
        note(error)
    if isinstance(status, int | None):
        status = status or 0
    else:
        sys.stderr.write(f"{status}\n")
        status = 1
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    leave(1 if crashes else status, streams)


def leave(status: int, streams: tuple["TextIO", "TextIO"]) -> None:
    """Skip the freeing of the whole interpreter, unless the helper might notice."""
    made = gc.get_objects()  # since the fork: all from before is frozen
    has_finalisers = any(type(thing) is type and "__del__" in vars(thing) for thing in made)
    if not has_finalisers and (sys.stdout, sys.stderr) == streams:
        try:
            for file in *streams, *made:
                if isinstance(file, _IOBase) and not file.closed:
                    file.flush()
            os._exit(status)
        except (OSError, ValueError, OverflowError):
            pass
    sys.exit(status)


if __name__ == "__main__":
    itself = sys.modules["__main__"]  # kept alive, though the helper takes its name
    for script in DRAWS, *sys.argv[4:5]:
        load(script)
    run(*(sys.argv[1:] or await_job()))
