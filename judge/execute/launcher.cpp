// Runs one program after another under limits, and reports facts. It knows no verdicts.
//
// A child inherits its parent's peak memory, so the parent must be tiny: hence a native program,
// and one that uses only the C library. It lives until its standard input closes, however the
// judge ends, and leaves no process and no scratch file behind.
//
// Request: "CPU_MS WALL_MS MEMORY_KIB STACK_KIB OUTPUT_BYTES SIZE\n", then SIZE bytes of strings,
//          each ending in NUL: folder ("" for an empty one), input, output, program, arguments.
// Reply:   "ERRNO STATUS SIGNAL CPU_US MEMORY_KIB OUTPUT_BYTES STOPPED_FOR SIZE\n", then SIZE bytes
//          of standard error. The first reply comes unasked, and holds the scratch folder instead.

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#if defined(__linux__) && !defined(PLAIN_POSIX)
#define USE_LINUX
#include <sched.h>
#include <sys/prctl.h>
#endif

namespace {

constexpr long long KIB = 1024;
constexpr int POLL_MS = 10;
constexpr int MAX_PATH = 4096;
constexpr int MAX_ARGUMENTS = 4096;

struct Request {
    long long cpu_ms, wall_ms, memory_kib, stack_kib, output_bytes;  // memory_kib is 0 for no limit
    char text[256 * KIB];
    const char *folder, *input, *output;
    char* arguments[MAX_ARGUMENTS];
};

struct Facts {
    int error = 0, status = 0, signal = 0;
    long long cpu_us = 0, memory_kib = 0, output_bytes = 0;
    const char* stopped_for = "-";
};

// The start and the end of a stream of any length.
struct Capture {
    static constexpr std::size_t HEAD = 16 * KIB, TAIL = 32 * KIB;
    char text[128 * KIB];
    std::size_t size;

    bool read_from(int fd) {
        if (size == sizeof text) {
            std::memcpy(text + HEAD, text + size - TAIL, TAIL);
            size = HEAD + TAIL;
        }
        const ssize_t count = read(fd, text + size, sizeof text - size);
        if (count > 0) size += std::size_t(count);
        return count > 0;
    }
};

// What a program and its descendants are doing at one moment.
struct Sample {
    long long cpu_ms = 0, memory_kib = 0;
    bool runnable = false;
};

template <typename Visit>
void for_each_entry(int parent, const char* name, Visit visit) {
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR* const folder = fd < 0 ? nullptr : fdopendir(fd);
    if (folder == nullptr) return;
    while (const dirent* entry = readdir(folder)) {
        const char* const child = entry->d_name;
        if (std::strcmp(child, ".") != 0 && std::strcmp(child, "..") != 0) visit(fd, child);
    }
    closedir(folder);
}

void remove_tree(int parent, const char* name) {
    if (unlinkat(parent, name, 0) == 0) return;
    fchmodat(parent, name, S_IRWXU, 0);
    for_each_entry(parent, name, remove_tree);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void set_limit(int resource, long long value) {
    rlimit limit = {};
    getrlimit(resource, &limit);
    const auto most = static_cast<unsigned long long>(limit.rlim_max);
    limit.rlim_cur = static_cast<unsigned long long>(value) < most ? rlim_t(value) : limit.rlim_max;
    setrlimit(resource, &limit);
}

// Everything that differs between systems is in the next two blocks.
#ifdef USE_LINUX

#define FORK vfork  // copies no page tables

cpu_set_t all_cores;

// Each launcher keeps to a core of its own; left alone, two often share one while another idles.
void prepare_launcher(long worker) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (sched_getaffinity(0, sizeof all_cores, &all_cores) != 0) return;
    cpu_set_t own;
    CPU_ZERO(&own);
    long skipped = worker % CPU_COUNT(&all_cores);
    for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &all_cores) && skipped-- == 0) CPU_SET(core, &own);
    }
    sched_setaffinity(0, sizeof own, &own);
}

void before_exec(const Request& /*request*/) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

// Any sooner, and exec would move the program to another launcher's core.
void after_exec(pid_t pid) { sched_setaffinity(pid, sizeof all_cores, &all_cores); }

FILE* open_thread_file(pid_t pid, const char* thread, const char* name) {
    char path[MAX_PATH];
    std::snprintf(path, sizeof path, "/proc/%d/task/%s/%s", pid, thread, name);
    return std::fopen(path, "r");
}

template <typename Visit>
void for_each_thread(pid_t pid, Visit visit) {
    char path[MAX_PATH];
    std::snprintf(path, sizeof path, "/proc/%d/task", pid);
    for_each_entry(AT_FDCWD, path, [&](int /*folder*/, const char* thread) { visit(thread); });
}

template <typename Visit>
void for_each_child(pid_t pid, Visit visit) {
    for_each_thread(pid, [&](const char* thread) {
        FILE* const list = open_thread_file(pid, thread, "children");
        if (list == nullptr) return;
        for (pid_t child = 0; std::fscanf(list, "%d", &child) == 1;) visit(child);
        std::fclose(list);
    });
}

// The fields are those of proc(5): 3 is the state, 14 to 17 are CPU times, 24 is resident pages.
void measure(pid_t pid, Sample& sample) {
    long long own_ticks = 0, reaped_ticks = 0;
    for_each_thread(pid, [&](const char* thread) {
        FILE* const file = open_thread_file(pid, thread, "stat");
        if (file == nullptr) return;
        char line[KIB] = {};
        const bool filled = std::fread(line, 1, sizeof line - 1, file) > 0;
        std::fclose(file);
        char* cursor = filled ? std::strrchr(line, ')') : nullptr;
        if (cursor == nullptr) return;
        sample.runnable |= cursor[2] == 'R';
        cursor += 3;
        long long field[25] = {};
        for (int i = 4; i <= 24; ++i) field[i] = std::strtoll(cursor, &cursor, 10);
        own_ticks += field[14] + field[15];
        reaped_ticks = field[16] + field[17];
        const long long resident_kib = field[24] * sysconf(_SC_PAGESIZE) / KIB;
        if (resident_kib > sample.memory_kib) sample.memory_kib = resident_kib;
    });
    sample.cpu_ms += (own_ticks + reaped_ticks) * 1000 / sysconf(_SC_CLK_TCK);
    for_each_child(pid, [&](pid_t child) { measure(child, sample); });
}

// Finds those that left the process group. Killing one makes its own children ours in turn.
void kill_orphans() {
    for (bool found = true; found && waitpid(-1, nullptr, WNOHANG) >= 0;) {
        found = false;
        for_each_child(getpid(), [&](pid_t orphan) {
            if (kill(orphan, SIGKILL) == 0) found |= waitpid(orphan, nullptr, 0) != 0;
        });
    }
}

#else

#define FORK fork

constexpr long long GIB = KIB * KIB * KIB;

void prepare_launcher(long /*worker*/) {}

// Memory cannot be watched here, so a generous cap keeps a runaway from filling the machine.
void before_exec(const Request& request) {
    if (request.memory_kib > 0) set_limit(RLIMIT_AS, 4 * request.memory_kib * KIB + GIB);
}

void after_exec(pid_t /*pid*/) {}

void measure(pid_t /*pid*/, Sample& /*sample*/) {}

void kill_orphans() {}

#endif

#ifdef __APPLE__
constexpr long long MAXRSS_PER_KIB = KIB;
#else
constexpr long long MAXRSS_PER_KIB = 1;
#endif

// A signal wakes poll() through this pipe, so none can slip in just before the call.
int wake_pipe[2];
volatile std::sig_atomic_t told_to_quit = 0;

void on_signal(int number) {
    const int saved = errno;
    if (number != SIGCHLD) told_to_quit = 1;
    if (write(wake_pipe[1], "", 1) < 0) errno = saved;
}

bool open_pipe(int (&ends)[2]) {
    if (pipe(ends) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

// Ignored and blocked signals would pass on to the solution; handlers do not.
void reset_signals() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    const int handled[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (const int number : handled) {
        struct sigaction action = {};
        action.sa_handler = on_signal;
        action.sa_flags = number == SIGCHLD ? SA_RESTART : 0;
        sigaction(number, &action, nullptr);
    }
}

long long now_ms() {
    timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

long long size_of(int fd) {
    struct stat status = {};
    return fstat(fd, &status) == 0 ? status.st_size : 0;
}

// Opening a FIFO must not wait for its other end, but reading and writing it must.
int open_stream(const char* path, int flags) {
    const int fd = open(path, flags | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR);
    if (fd >= 0) fcntl(fd, F_SETFL, 0);
    return fd;
}

// A new file each time: file systems flush one that is truncated and written again.
int open_output(const char* path) {
    struct stat status = {};
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode)) unlink(path);
    return open_stream(path, O_WRONLY | O_CREAT);
}

[[noreturn]] void become(const Request& request, const int (&streams)[3], volatile int* error) {
    setpgid(0, 0);
    for (int fd = 0; fd < 3; ++fd) dup2(streams[fd], fd);
    set_limit(RLIMIT_STACK, request.stack_kib * KIB);
    set_limit(RLIMIT_FSIZE, request.output_bytes + 1);
    set_limit(RLIMIT_CPU, request.cpu_ms / 1000 + 2);
    before_exec(request);
    if (chdir(request.folder) == 0) execv(request.arguments[0], request.arguments);
    *error = errno;
    _exit(127);
}

pid_t spawn(const Request& request, const int (&streams)[3], volatile int* error) {
    const pid_t pid = FORK();  // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0) become(request, streams, error);  // NOLINT(clang-analyzer-unix.Vfork)
    return pid;
}

// Leaves the program unreaped, so that its number still names its process group.
bool has_ended(pid_t pid) {
    siginfo_t info = {};
    return waitid(P_PID, id_t(pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Waits for the program to end, or to pass a limit, which it names. Time spent waiting for a core
// is the machine's doing, so the wall clock counts only work and sleep.
const char* watch(const Request& request, pid_t pid, int output, int errors, Capture& capture) {
    pollfd events[] = {{STDIN_FILENO, POLLIN, 0}, {wake_pipe[0], POLLIN, 0}, {errors, POLLIN, 0}};
    long long asleep_ms = 0;
    for (long long sampled_at = now_ms();;) {
        poll(events, 3, POLL_MS);
        if (events[0].revents != 0 || told_to_quit != 0) return "quit";
        if (events[2].revents != 0) capture.read_from(errors);
        char wakes[64];
        if (read(wake_pipe[0], wakes, sizeof wakes) > 0 && has_ended(pid)) return "-";

        const long long elapsed_ms = now_ms() - sampled_at;
        if (elapsed_ms < POLL_MS) continue;
        sampled_at += elapsed_ms;
        Sample sample;
        measure(pid, sample);
        if (!sample.runnable) asleep_ms += elapsed_ms;
        if (request.memory_kib > 0 && sample.memory_kib > request.memory_kib) return "memory";
        if (size_of(output) > request.output_bytes) return "output";
        if (sample.cpu_ms > request.cpu_ms) return "cpu";
        if (sample.cpu_ms + asleep_ms > request.wall_ms) return "wall";
    }
}

void reap(pid_t pid, Facts& facts) {
    kill(pid, SIGKILL);
    kill(-pid, SIGKILL);
    int status = 0;
    rusage usage = {};
    while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) continue;
    kill_orphans();
    facts.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    facts.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    facts.cpu_us = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                   usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    facts.memory_kib = usage.ru_maxrss / MAXRSS_PER_KIB;
}

Facts run(const Request& request, Capture& capture, volatile int* exec_error) {
    Facts facts;
    capture.size = 0;
    *exec_error = 0;
    int errors[2] = {-1, -1};
    const int input = open_stream(request.input, O_RDONLY);
    const int output = input < 0 ? -1 : open_output(request.output);
    const bool ready = output >= 0 && open_pipe(errors);
    const pid_t pid = ready ? spawn(request, {input, output, errors[1]}, exec_error) : -1;
    if (pid < 0) {
        facts.error = errno;
    } else {
        after_exec(pid);
        facts.stopped_for = watch(request, pid, output, errors[0], capture);
        reap(pid, facts);
        for (int reads = 0; reads < 64 && capture.read_from(errors[0]);) ++reads;
        facts.output_bytes = size_of(output);
        facts.error = *exec_error;
    }
    const int opened[] = {input, output, errors[0], errors[1]};
    for (const int fd : opened) close(fd);
    return facts;
}

bool receive(Request& request) {
    std::size_t size = 0;
    const int fields =
        std::scanf("%lld %lld %lld %lld %lld %zu%*c", &request.cpu_ms, &request.wall_ms,
                   &request.memory_kib, &request.stack_kib, &request.output_bytes, &size);
    if (fields != 6 || size > sizeof request.text) return false;
    if (std::fread(request.text, 1, size, stdin) != size) return false;
    char* cursor = request.text;
    const auto next = [&] {
        char* const text = cursor;
        cursor += std::strlen(text) + 1;
        return text;
    };
    request.folder = next();
    request.input = next();
    request.output = next();
    int count = 0;
    while (cursor < request.text + size && count + 1 < MAX_ARGUMENTS) {
        request.arguments[count++] = next();
    }
    request.arguments[count] = nullptr;
    return count > 0;
}

void reply(const Facts& facts, const char* text, std::size_t size) {
    std::printf("%d %d %d %lld %lld %lld %s %zu\n", facts.error, facts.status, facts.signal,
                facts.cpu_us, facts.memory_kib, facts.output_bytes, facts.stopped_for, size);
    std::fwrite(text, 1, size, stdout);
    std::fflush(stdout);
}

}  // namespace

// The arguments are a template for mkdtemp, and this worker's number.
int main(int count, char** arguments) {
    void* const shared =
        mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (count != 3 || shared == MAP_FAILED || !open_pipe(wake_pipe)) return 2;
    fcntl(wake_pipe[1], F_SETFL, O_NONBLOCK);
    setsid();
    reset_signals();
    prepare_launcher(std::strtol(arguments[2], nullptr, 10));
    set_limit(RLIMIT_CORE, 0);

    Facts greeting;
    char* const scratch = arguments[1];
    if (mkdtemp(scratch) == nullptr) greeting.error = errno;
    reply(greeting, scratch, std::strlen(scratch));
    if (greeting.error != 0) return 2;

    static char work[MAX_PATH];
    std::snprintf(work, sizeof work, "%s/work", scratch);
    setenv("TMPDIR", work, 1);  // so a killed compiler's files go too
    static Request request;
    static Capture capture;
    while (told_to_quit == 0 && receive(request)) {
        if (chmod(work, S_IRWXU) != 0) mkdir(work, S_IRWXU);
        for_each_entry(AT_FDCWD, work, remove_tree);
        if (*request.folder == '\0') request.folder = work;
        const Facts facts = run(request, capture, static_cast<int*>(shared));
        if (std::strcmp(facts.stopped_for, "quit") == 0) break;
        reply(facts, capture.text, capture.size);
    }
    remove_tree(AT_FDCWD, scratch);
}
