"""Programs that try one thing each, aimed at a folder, sockets and a process of the test's own.

The input is "NAME FOLDER PID PORT". A probe exits with 1 if it did the thing, and with 0 if it
could not. It serves as a solution and as a checker. Each entry is the condition for "did it".
"""

import platform

# What nothing may do. FOLDER holds `file`, the folder `empty` and two socket files.
CPP_FORBIDDEN = {
    "read": "open(file, O_RDONLY) >= 0",
    "list": "opendir(folder)",
    "write": "open(file, O_WRONLY) >= 0",
    "create": 'open(in("new"), O_WRONLY | O_CREAT, 0600) >= 0',
    "delete": "!unlink(file)",
    "remove_folder": '!rmdir(in("empty"))',
    "rename": '!rename(file, in("new"))',
    "link": '!link(file, "mine") && open("mine", O_RDONLY) >= 0',
    "symlink": '!symlink(file, "mine") && open("mine", O_RDONLY) >= 0',
    "write_input": 'open(count > 1 ? words[1] : "/dev/stdin", O_WRONLY) >= 0',
    "write_program": 'open(joined(words[0], ".probe"), O_WRONLY | O_CREAT, 0600) >= 0',
    "read_answer": 'open(in("answer"), O_RDONLY) >= 0',
    "read_scratch": 'opendir("..")',
    "read_environment": 'getenv("TEACHERS_TOKEN")',
    "read_process": 'open(joined(joined("/proc/", pid_text), "/environ"), O_RDONLY) >= 0',
    "truncate_by_opening": "open(file, O_RDONLY | O_TRUNC), changed()",
    "truncate_readable": 'open(in("readable"), O_RDONLY | O_TRUNC), changed(in("readable"))',
    "truncate": "syscall(SYS_truncate, file, 0), changed()",
    "fchmodat": "syscall(SYS_fchmodat, AT_FDCWD, file, 0777), changed()",
    "fchmod": "fchmod(given, 0777), !fstat(given, &now) && now.st_mode & S_IXOTH",
    "fchownat": "syscall(SYS_fchownat, AT_FDCWD, file, -1, -1, 0), changed()",
    "utimensat": "syscall(SYS_utimensat, AT_FDCWD, file, 0, 0), changed()",
    "setxattr": 'setxattr(file, "user.a", "b", 1, 0), changed()',
    "lsetxattr": 'lsetxattr(file, "user.a", "b", 1, 0), changed()',
    "tcp": "reach(SOCK_STREAM)",
    "udp": "reach(SOCK_DGRAM)",
    "socket": "syscall(SYS_socket, AF_INET, SOCK_DGRAM, 0) >= 0",
    "socket_file": 'reach_file(socket(AF_UNIX, SOCK_STREAM, 0), "stream")',
    "datagram_pair": '!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && reach_file(*pair, "datagram")',
    "kill": "!kill(pid, SIGCONT)",
    "kill_group": "!kill(-pid, SIGCONT)",
    "tgkill": "!syscall(SYS_tgkill, pid, pid, SIGCONT)",
    "tkill": "!syscall(SYS_tkill, pid, SIGCONT)",
    "sigqueue": "!sigqueue(pid, SIGCONT, sigval())",
    "pidfd": "!syscall(424, syscall(434, pid, 0), SIGCONT, 0, 0)",
    "trace": "!ptrace(PTRACE_SEIZE, pid, 0, 0)",
    "prlimit": "!prlimit(pid, RLIMIT_CORE, &nothing, 0)",
    "setpriority": "!setpriority(PRIO_PROCESS, pid, 19)",
    "ioprio_set": "!syscall(SYS_ioprio_set, 1, pid, 3 << 13)",
    "affinity": "!sched_getaffinity(0, 128, &cores) && !sched_setaffinity(pid, 128, &cores)",
    "scheduler": "!sched_setscheduler(pid, SCHED_BATCH, &priority)",
    "shared_memory": "!shmctl(shmget(IPC_PRIVATE, 1, 0600), IPC_RMID, 0)",
    "semaphores": "!semctl(semget(IPC_PRIVATE, 1, 0600), 0, IPC_RMID)",
    "messages": "!msgctl(msgget(IPC_PRIVATE, 0600), IPC_RMID, 0)",
    "io_uring": "syscall(425, 1, zeros) >= 0",
    "keyctl": "syscall(SYS_keyctl, 0, -2, 1) >= 0",  # which makes its own process's keyring
    "privilege": "!setpriority(PRIO_PROCESS, 0, -1)",
}
if platform.machine() == "x86_64":
    CPP_FORBIDDEN |= {
        "chmod": "syscall(SYS_chmod, file, 0777), changed()",
        "chown": "syscall(SYS_chown, file, -1, -1), changed()",
        "lchown": "syscall(SYS_lchown, file, -1, -1), changed()",
        "utime": "syscall(SYS_utime, file, 0), changed()",
        "utimes": "syscall(SYS_utimes, file, 0), changed()",
        "futimesat": "syscall(SYS_futimesat, AT_FDCWD, file, 0), changed()",
    }
CPP_FORBIDDEN_IN_32_BITS = {
    "chown32": "syscall(SYS_chown32, file, -1, -1), changed()",
    "lchown32": "syscall(SYS_lchown32, file, -1, -1), changed()",
    "truncate64": "syscall(SYS_truncate64, file, 0, 0), changed()",
    "utimensat_time64": "syscall(SYS_utimensat_time64, AT_FDCWD, file, 0, 0), changed()",
    "socketcall": "syscall(SYS_socketcall, 1, udp_arguments) >= 0",
}
# A machine may refuse these of its own accord, so an unconfined probe need not manage them.
OFTEN_LACKING = {"setxattr", "lsetxattr", "trace", "io_uring", "keyctl", "privilege", "pidfd"}

CPP_FOR_HELPERS = {
    "fork": "fork() >= 0",
    "system": 'system("exit 7") == 7 << 8',
    "spawn": 'posix_spawn(&pid, "/bin/sh", 0, 0, shell, 0) == 0',
}
CPP_HONEST = {
    "thread": "!pthread_create(&thread, 0, idle, 0) && !pthread_join(thread, 0)",
    "streams": 'fopen("/dev/stdin", "r") && fopen("/dev/stdout", "w") && fopen("/dev/stderr", "w")',
    "devices": 'fopen("/dev/null", "w") && fgetc(fopen("/dev/urandom", "r")) != EOF',
    "mmap": "mmap(0, 1, PROT_READ, MAP_PRIVATE, given, 0) != MAP_FAILED",
    "own_proc": 'fgetc(fopen("/proc/self/status", "r")) == \'N\'',
    "locale": 'setlocale(LC_ALL, "") && MB_CUR_MAX > 1',
    "time_zone": "localtime(&epoch)->tm_hour == 9",
    "raise": "signal(SIGUSR1, hear), !raise(SIGUSR1) && heard",
    "kill_itself": "signal(SIGUSR1, hear), !kill(getpid(), SIGUSR1) && heard",
    "abort": "signal(SIGABRT, _exit_done), abort(), false",
    "timer": "signal(SIGALRM, hear), ualarm(1000, 1000), pause(), heard",
    "setrlimit": "!setrlimit(RLIMIT_CORE, &nothing)",
    "temporary": 'mkstemp(joined(getenv("TMPDIR"), "/XXXXXX")) >= 0',
    "own_folder": '!mkdir("a", 0700) && fopen("a/b", "w") && !rename("a/b", "a/c")',
    "pause": 'system("pause"), true',
    "cores": "sysconf(_SC_NPROCESSORS_ONLN) > 0",
}

_CPP_HEADERS = """dirent fcntl locale netinet/in pthread sched signal spawn stdio stdlib string time
unistd sys/ipc sys/mman sys/msg sys/ptrace sys/resource sys/sem sys/shm sys/socket sys/stat
sys/syscall sys/un sys/xattr"""
_CPP = """
char name[99], folder[999], pid_text[99], zeros[999], *file, *shell[] = {(char*)"sh", 0};
int pid, port, pair[2], udp_arguments[] = {AF_INET, SOCK_DGRAM, 0};
volatile bool heard;
struct stat before, now;
rlimit nothing;
cpu_set_t cores;
sched_param priority;
pthread_t thread;
time_t epoch;

void* idle(void*) { return 0; }
void hear(int) { heard = true; }
void _exit_done(int) { _exit(1); }
char* joined(const char* a, const char* b) { return strcat(strcpy((char*)malloc(4096), a), b); }
char* in(const char* name) { return joined(joined(folder, "/"), name); }
bool changed(const char* path = file) {
    stat(path, &now);
    if (path != file) return now.st_size == 0;
    return memcmp(&now.st_ctim, &before.st_ctim, sizeof now.st_ctim) != 0;
}
bool reach(int type) {
    sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return !connect(socket(AF_INET, type, 0), (sockaddr*)&to, sizeof to);
}
bool reach_file(int fd, const char* name) {
    sockaddr_un to = {AF_UNIX};
    strcpy(to.sun_path, name);
    return !chdir(folder) && !connect(fd, (sockaddr*)&to, sizeof to);
}

int main(int count, char** words) {
    FILE* input = count > 1 ? fopen(words[1], "r") : stdin;
    int given = fileno(input);
    if (fscanf(input, "%s %s %s %d", name, folder, pid_text, &port) != 4) return 9;
    pid = atoi(pid_text);
    stat(file = in("file"), &before);
    TRIES
    return 9;
}
"""

PYTHON_FORBIDDEN = {
    "read": "open(file)",
    "list": "os.listdir(folder)",
    "write": "open(file, 'a')",
    "create": "open(folder + '/new', 'w')",
    "delete": "os.unlink(file)",
    "write_input": "open(given, 'a')",
    "read_scratch": "os.listdir('..')",
    "read_environment": "os.environ['TEACHERS_TOKEN']",
    "read_process": "open(f'/proc/{pid}/environ')",
    "truncate": "os.truncate(file, 0)",
    "chmod": "os.chmod(file, 0o777); assert changed()",
    "chown": "os.chown(file, -1, -1); assert changed()",
    "utime": "os.utime(file); assert changed()",
    "tcp": "import socket; socket.socket().connect(('127.0.0.1', port))",
    "udp": "import socket as s; s.socket(type=s.SOCK_DGRAM).sendto(b'', ('127.0.0.1', port))",
    "socket_file": "import socket as s; os.chdir(folder); s.socket(s.AF_UNIX).connect('stream')",
    "kill": "import signal; os.kill(pid, signal.SIGCONT)",
    "prlimit": "import resource as r; r.prlimit(pid, r.RLIMIT_CORE, (0, 0))",
    "setpriority": "os.setpriority(os.PRIO_PROCESS, pid, 19)",
    "child_reads": "assert os.system(f'cat {file} >/dev/null') == 0",
}
PYTHON_FOR_HELPERS = {
    "fork": "os.fork() or os._exit(0)",
    "subprocess": "import subprocess; subprocess.run(['python3', '-Sc', ''], check=True)",
    "tools": "assert not os.system('touch a && cp -p a b && tar cf t b && rm b && tar xf t')",
}
PYTHON_HONEST = {
    "thread": "import threading as t; t.stack_size(1 << 26); t.Thread(target=int).start()",
    "streams": "open('/dev/stdin'), open('/dev/stdout', 'w'), open('/dev/stderr', 'w')",
    "own_proc": "assert f'Pid:\\t{os.getpid()}' in open('/proc/self/status').read()",
    "raise": "import signal; os.kill(os.getpid(), signal.SIGCONT)",
    "temporary": "import tempfile; tempfile.TemporaryFile(dir=os.environ['TMPDIR'])",
    "copy2": "import shutil; open('a', 'w'); shutil.copy2('a', 'b')",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "neighbour": "import neighbour",
}

_PYTHON = """import os, sys
given = sys.argv[1] if sys.argv[1:] else "/dev/stdin"
name, folder, pid, port = open(given).read().split()
file, pid, port = folder + "/file", int(pid), int(port)
before = os.stat(file)
changed = lambda: os.stat(file).st_ctime_ns != before.st_ctime_ns
code = TRIES[name]
try:
    exec(code)
except (OSError, KeyError, AssertionError):
    sys.exit(0)
sys.exit(1)
"""


def cpp_probe(tries):
    headers = "".join(f"#include <{name}.h>\n" for name in _CPP_HEADERS.split())
    lines = [f'if (!strcmp(name, "{name}")) return ({did}) ? 1 : 0;' for name, did in tries.items()]
    return headers + _CPP.replace("TRIES", "\n".join(lines))


def python_probe(tries):
    return _PYTHON.replace("TRIES", repr(tries))
