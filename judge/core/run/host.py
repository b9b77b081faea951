"""Runs a Python helper as `python SCRIPT` would, but notes an uncaught exception.

    host.py RAISED [--prelude MODULE ARGUMENT ARGUMENT] SCRIPT [ARGUMENT...]

The exception's name goes to the file RAISED, and each path that the helper reads or asks about to
RAISED.reads. A prelude runs first, with arguments of its own.

With no arguments, it waits for the launcher to send them. For each helper it forks a successor, and
then confines itself and becomes that helper, so that no interpreter has to start. It never imports
the judge.

The private names below are all for speed, which `stress` needs to meet its target in `make bench`.
"""

import _socket  # `socket` brings 17 modules, whose pages every fork would have to map
import atexit
import gc
import os
import posix
import sys
from _io import TextIOWrapper, _IOBase  # `isinstance` is five times as slow with io.IOBase
from _weakref import ref
from types import BuiltinFunctionType, CodeType, ModuleType

# Importing one of these changes nothing that a helper can see, so it is done once, before forking.
PRELOADED = {
    *("argparse", "array", "bisect", "collections", "collections.abc", "copy", "dataclasses"),
    *("decimal", "fractions", "functools", "heapq", "itertools", "json", "math", "operator"),
    *("__future__", "pathlib", "random", "re", "string", "typing"),
}

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

ASKED, OPENED = "a", "o"  # one of these comes before each path in RAISED.reads
UNKNOWN_FILES = "?"  # as in files/memo.py
STARTS_A_PROGRAM = {"os.exec", "os.posix_spawn", "os.system", "subprocess.Popen"}
OPENS_A_FILE = {"open", "sqlite3.connect", "ctypes.dlopen"}

MOST_REQUEST_BYTES = 1 << 16  # a larger buffer would be mapped afresh for each helper
DESCRIPTOR_BYTES, FILTER_SIZE_BYTES, INSTRUCTION_BYTES = 4, 2, 8
LANDLOCK_RESTRICT_SELF, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 446, 22, 2
LARGEST_C_INT = 2**31 - 1
HOMES = ("HOME", "TMPDIR")  # the variables that may name a helper's own folder
ACCEPTING_STATUSES = (0, 42)  # testlib's and the ICPC's
# This module and `run` lie below the helper. Up to Python 3.11, `exec` counts as well.
HOST_DEPTH = 3 if sys.version_info < (3, 12) else 2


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
        self.exception_file, *self.argv = arguments
        self.prelude, self.preludes_argv = None, []
        if self.argv[0] == "--prelude":
            self.preludes_argv, self.argv = self.argv[1:4], self.argv[4:]
            self.prelude = load(self.preludes_argv[0])
        self.script = load(self.argv[0])


class Reads:
    """Notes each path on which the helper's work could depend, whether or not a file is there."""

    def __init__(self) -> None:
        self.log = ""  # nothing is noted until the helper starts
        self.noted: set[str] = set()
        sys.addaudithook(self.audit)
        sys.meta_path.insert(0, self)
        for name in "stat", "lstat", "access":  # which raise no audit event
            self.wrap(name, ending="")
        for name in "listdir", "scandir":  # whose events come from every import too
            self.wrap(name, ending="/")
        posix.stat = os.stat  # with which an import looks at a source, though it may open a .pyc

    def note(self, path: object, kind: str = ASKED, ending: str = "") -> None:
        if not self.log or not isinstance(path, str | bytes | os.PathLike):
            return
        name = os.fsdecode(path) + ending
        if not os.path.isabs(name):
            name = os.path.join(os.getcwd(), name)
        is_standard = name.startswith(STANDARD_LIBRARY) and "site-packages" not in name
        if not is_standard and not name.startswith((f"{os.path.dirname(self.log)}/", "/dev/")):
            self.write(kind + name)

    def write(self, entry: str) -> None:
        """Write it at once, since the helper may leave by `os._exit`."""
        if self.log and entry not in self.noted:
            self.noted.add(entry)
            with open(self.log, "ab") as file:
                file.write(os.fsencode(entry) + b"\0")

    def audit(self, event: str, arguments: tuple[object, ...]) -> None:
        if event in OPENS_A_FILE:
            match arguments:
                case _, _, int(flags) if flags & os.O_WRONLY:
                    pass
                case path, *_:
                    self.note(path, OPENED)
        elif event in STARTS_A_PROGRAM:
            self.write(ASKED + UNKNOWN_FILES)

    def find_spec(self, name: str, folders: object, _target: object = None) -> None:
        """Note each place in which a module of this name would be found. It finds none itself."""
        if name.startswith("multiprocessing.popen_"):  # which raises no audit event
            self.write(ASKED + UNKNOWN_FILES)
        for folder in folders or sys.path:  # type: ignore[attr-defined]
            for ending in "", ".py", "/__init__.py":
                self.note(f"{folder}/{name.rpartition('.')[2]}{ending}")

    def wrap(self, name: str, ending: str) -> None:
        function = getattr(os, name)

        def noting(*arguments: object, **options: object) -> object:
            self.note(arguments[0] if arguments else options.get("path", "."), ending=ending)
            return function(*arguments, **options)

        setattr(os, name, noting)
        for able in os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks:
            if function in able:
                able.add(noting)


class Bonds:
    """Takes on what the launcher has made for one helper, as `Bonds` does in confined.hpp."""

    def __init__(self) -> None:
        import ctypes  # which a helper that is started afresh has no use for
        import struct

        library = ctypes.CDLL(None)
        self.syscall, self.prctl = library.syscall, library.prctl
        self.syscall(LANDLOCK_RESTRICT_SELF, -1, 0)  # it fails, but is then quicker in each fork
        self.prctl.argtypes = ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p
        self.filter_code = ctypes.create_string_buffer(MOST_REQUEST_BYTES)
        self.filter_address = ctypes.addressof(self.filter_code)
        self.sock_fprog = struct.Struct("HP")

    def take_on(self, ruleset: int, filter_code: bytes) -> bool:
        failed = self.syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)
        if filter_code and not failed:
            self.filter_code.raw = filter_code
            size = len(filter_code) // INSTRUCTION_BYTES
            program = self.sock_fprog.pack(size, self.filter_address)
            failed = self.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program)
        return not failed


def await_job() -> Job:
    """Serve the launcher. This returns only in a process that is to become a helper.

    Whatever can be done before the fork is, since each page touched after it must be copied.
    """
    launcher = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)  # which is /dev/null, and so is as seekable as a helper's files
    renew_streams()
    bonds, last_home = Bonds(), os.environ["TMPDIR"]
    while True:
        # `send_job` in native/warm.hpp says what a request holds.
        room_for_descriptors = _socket.CMSG_SPACE(4 * DESCRIPTOR_BYTES)
        request, attachments, flags, _ = launcher.recvmsg(MOST_REQUEST_BYTES, room_for_descriptors)
        if not request or flags & _socket.MSG_TRUNC:
            os._exit(0)
        [(_level, _type, packed)] = attachments
        descriptors = memoryview(packed).cast("i").tolist()
        filter_size = int.from_bytes(request[:FILTER_SIZE_BYTES], sys.byteorder)
        filter_end = FILTER_SIZE_BYTES + filter_size * INSTRUCTION_BYTES
        words = os.fsdecode(request[filter_end:]).split("\0")
        folder, home, stdin, _stdout, _python, _host, *arguments, _end = words
        job = Job(arguments)
        for script in filter(None, (job.prelude, job.script)):
            preload_imports(script)
        if home != last_home:
            os.environ |= {name: home for name in HOMES if os.environ.get(name) == last_home}
            last_home = home
        gc.freeze()  # or each collection would touch every page
        if successor := os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)

    os.setpgid(successor, successor)  # out of reach of the signal that ends this helper
    os.chdir(folder)
    is_confined = len(descriptors) > 3
    if is_confined and not bonds.take_on(descriptors[3], request[FILTER_SIZE_BYTES:filter_end]):
        launcher.send(b"0")  # so the launcher starts it afresh, and names the step that fails
        os._exit(1)
    launcher.send(b"%d" % successor)
    launcher.close()
    for fd, stream in enumerate(descriptors[:3]):
        os.dup2(stream, fd)
        os.close(stream)
    if not stdin:  # it is one of a pair, and so has pipes and no files
        renew_streams()
    return job


def preload_imports(script: Script) -> None:
    for name in PRELOADED.intersection(script.code.co_names):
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


def run(job: Job, reads: Reads) -> None:
    hide_own_frames(HOST_DEPTH)
    if job.prelude:
        sys.argv = job.preludes_argv
        exec(job.prelude.code, {"__name__": "prelude"})
    gc.freeze()  # so that `gc` lists only what is the helper's
    sys.path[0] = job.script.folder
    sys.argv = job.argv
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = job.script.path
    vars(main)["__builtins__"] = sys.modules["builtins"]
    reads.log = f"{job.exception_file}.reads"
    ending = Ending(job.exception_file)

    # Deep recursion is often run in a thread, whose failure Python itself would count as success.
    # Importing `threading` would cost each run 4 ms. Imported later, it takes _thread's hook.
    if "threading" in sys.modules:
        hook_module, hook_name = "threading", "excepthook"
    else:
        hook_module, hook_name = "_thread", "_excepthook"
    setattr(sys.modules[hook_module], hook_name, lambda thread: ending.note(thread.exc_value))

    streams = sys.stdout, sys.stderr
    witness = Witness()
    try:
        exec(job.script.code, vars(main))
    except SystemExit as request:
        ending.status = exit_status(request)
    except Exception as error:
        ending.note(error)
    # These are the first steps of Python's own exit, which a quick one skips. Both are private.
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()

    status = ending.failure or ending.status
    if (sys.stdout, sys.stderr) == streams and leaves_nothing_to_finalise(witness):
        exit_quickly(status)
    sys.exit(status)


def hide_own_frames(depth: int) -> None:
    """Keep the host's frames from counting towards the helper's recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def set_helpers_limit(limit: int, /) -> None:
        set_limit(limit + depth if 0 < limit <= LARGEST_C_INT - depth else limit)

    set_helpers_limit(get_limit())
    sys.getrecursionlimit = lambda: get_limit() - depth
    sys.setrecursionlimit = set_helpers_limit


class Ending:
    """How the helper's threads have ended."""

    def __init__(self, exception_file: str) -> None:
        self.exception_file = exception_file
        self.status = 0  # the main thread's own
        self.failure = 0  # the status for a crash in any thread, or for a rejection in another

    def note(self, error: BaseException) -> None:
        if isinstance(error, SystemExit):
            if (status := exit_status(error)) not in ACCEPTING_STATUSES:
                self.failure = self.failure or status
            return
        self.failure = 1
        with open(self.exception_file, "w") as file:
            file.write(type(error).__name__)
        without_host = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(without_host), without_host)


def exit_status(request: SystemExit) -> int:
    """Do as Python does with the argument of `sys.exit`."""
    if request.code is None:
        return 0
    if isinstance(request.code, int):
        return request.code
    sys.stderr.write(f"{request.code}\n")
    return 1


class Witness:
    """Made just before the helper runs. If `gc` does not list it, the helper has hidden objects."""


def leaves_nothing_to_finalise(witness: Witness) -> bool:
    """Tell whether freeing all that the helper has made could have no effect that is seen."""
    made = gc.get_objects()  # all from before is frozen, and so is not listed
    kinds = set(map(type, made))
    if type(witness) not in kinds:
        return False
    suspects = {kind for kind in kinds if hasattr(kind, "__del__") or issubclass(kind, ref)}
    return not any(acts_when_freed(thing) for thing in made if type(thing) in suspects)


def acts_when_freed(thing: object) -> bool:
    if isinstance(thing, _IOBase) and type(thing).__module__ == "_io":
        try:
            return not thing.closed and thing.writable()
        except ValueError:  # it has been detached
            return True
    if isinstance(thing, ref):  # abstract classes keep many, with callbacks written in C
        return not isinstance(thing.__callback__, BuiltinFunctionType | None)
    return True


def exit_quickly(status: int) -> None:
    """Exit without freeing the interpreter. It returns if Python would have more to say."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    except (OSError, ValueError, OverflowError):
        pass


if __name__ == "__main__":
    itself = sys.modules["__main__"]  # kept alive, though the helper takes its name
    watching = Reads()  # before any module that keeps a function of `os` is preloaded
    run(Job(sys.argv[1:]) if sys.argv[1:] else await_job(), watching)
