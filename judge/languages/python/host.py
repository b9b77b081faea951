"""Runs a Python helper as `python SCRIPT` would, but notes an uncaught exception.

    host.py RAISED [--draws RECORD REPLAY] SCRIPT [ARGUMENT...]

The exception's name goes to the file RAISED. RECORD and REPLAY are files for draws.py; REPLAY may
be "".

With no arguments, it waits for the launcher to send them. For each helper it forks a successor, and
then becomes that helper, so that no interpreter has to start. It never imports the judge.

The private names below are all for speed, which `stress` needs to meet its target in `make bench`.
"""

import _socket  # `socket` brings 17 modules, whose pages every fork would have to map
import atexit
import gc
import os
import sys
from _io import TextIOWrapper, _IOBase  # `isinstance` is five times as slow with io.IOBase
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

MOST_REQUEST_BYTES = 1 << 17
DESCRIPTOR_BYTES = 4


class Script:
    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self.text = text
        self.code: CodeType = compile(text, path, "exec", dont_inherit=True)
        self.folder = os.path.dirname(os.path.realpath(path))


scripts: dict[str, Script] = {}


def load(path: str) -> Script:
    """Compile a script, unless it is as it was. It is read each time, so an edit counts at once."""
    with open(path, "rb", buffering=0) as file:
        text = file.readall()
    if path not in scripts or scripts[path].text != text:
        scripts[path] = Script(path, text)
    return scripts[path]


class Job:
    def __init__(self, arguments: list[str]) -> None:
        self.exception_file, *rest = arguments
        self.record = self.replay = ""
        if rest[0] == "--draws":
            _, self.record, self.replay, *rest = rest
        self.argv = rest
        self.script = load(rest[0])


def await_job() -> Job:
    """Serve the launcher. This returns only in a process that is to become a helper.

    Whatever can be done before the fork is, since each page touched after it must be copied.
    """
    launcher = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)  # which is /dev/null, and so is as seekable as a helper's files
    renew_streams()
    while True:
        # A request is the launcher's job, with the helper's three standard streams attached.
        room_for_streams = _socket.CMSG_SPACE(3 * DESCRIPTOR_BYTES)
        request, attachments, _, _ = launcher.recvmsg(MOST_REQUEST_BYTES, room_for_streams)
        if not request:
            os._exit(0)
        [(_level, _type, descriptors)] = attachments
        streams = memoryview(descriptors).cast("i").tolist()
        folder, stdin, _stdout, _python, _host, *arguments, _end = os.fsdecode(request).split("\0")
        job = Job(arguments)
        preload_imports(job)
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
    if not stdin:  # it is one of a pair, and so has pipes and no files
        renew_streams()
    return job


def preload_imports(job: Job) -> None:
    names = job.script.code.co_names
    if job.record:
        names += scripts[DRAWS].code.co_names
    for name in PRELOADED.intersection(names):
        if name not in sys.modules:
            __import__(name)


def renew_streams() -> None:
    """Make sys.stdin and sys.stdout again, since Python looks at a stream only when it opens it."""
    for fd, name, mode in (0, "stdin", "rb"), (1, "stdout", "wb"):
        old = getattr(sys, name)
        file = open(fd, mode, closefd=False)  # noqa: SIM115
        new = TextIOWrapper(file, old.encoding, old.errors, "\n")
        new.mode = old.mode  # type: ignore[misc]
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def run(job: Job) -> None:
    sys.path[0] = job.script.folder
    sys.argv = job.argv
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = job.script.path
    vars(main)["__builtins__"] = sys.modules["builtins"]
    if job.record:
        exec(scripts[DRAWS].code, {"__name__": "draws", "RECORD": job.record, "REPLAY": job.replay})
    has_crashed = False

    def note_crash(error: BaseException) -> None:
        nonlocal has_crashed
        if isinstance(error, SystemExit):
            return
        has_crashed = True
        with open(job.exception_file, "w") as file:
            file.write(type(error).__name__)
        without_host = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(without_host), without_host)

    # Deep recursion is often run in a thread, whose crash Python itself would count as success.
    # Importing `threading` would cost each run 4 ms. Imported later, it takes _thread's hook.
    if "threading" in sys.modules:
        hook_module, hook_name = "threading", "excepthook"
    else:
        hook_module, hook_name = "_thread", "_excepthook"
    setattr(sys.modules[hook_module], hook_name, lambda crash: note_crash(crash.exc_value))

    streams = sys.stdout, sys.stderr
    status = 0
    try:
        exec(job.script.code, vars(main))
    except SystemExit as ending:
        status = exit_status(ending)
    except Exception as error:
        note_crash(error)

    # These are the first steps of Python's own exit, which `leave` skips. Both are private.
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    leave(1 if has_crashed else status, streams)


def exit_status(ending: SystemExit) -> int:
    """Do as Python does with the argument of `sys.exit`."""
    if ending.code is None:
        return 0
    if isinstance(ending.code, int):
        return ending.code
    sys.stderr.write(f"{ending.code}\n")
    return 1


def leave(status: int, streams: tuple["TextIO", "TextIO"]) -> None:
    """Exit without freeing the whole interpreter, unless the helper might notice."""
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
    load(DRAWS)
    run(Job(sys.argv[1:]) if sys.argv[1:] else await_job())
