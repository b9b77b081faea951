// The values that the launcher's parts share, and small wrappers of POSIX.

#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr long long KIB = 1024;
constexpr int MAX_PATH = 4096;

// Where a program's standard streams lead. USERS are the judge's own, as in `play`.
enum Streams { FILES, OUTPUT_ON_A_TERMINAL, USERS };

// One program to run. The strings lie in `text`, and each list of them ends with a null.
struct Job {
    long long cpu_ms, wall_ms, memory_kib, stack_kib, output_bytes;  // memory_kib is 0 for no limit
    int streams, confined, starts_processes;
    int warm;      // whether it may be forked from a Python that is already running
    bool is_host;  // whether it is that Python
    std::size_t size;
    char* text;
    char **reads, **lists, **writes, **environment;
    char *folder, *home, *input, *output;
    char** arguments;
};

// Why a program could not start. It is in memory that a forked child shares.
struct Failure {
    int error;
    const char* step;  // of confining it, or else ""
};

static volatile Failure* failure;

inline bool step(const char* name, bool worked) {
    if (!worked && failure->error == 0) failure->error = errno, failure->step = name;
    return worked;
}

// What a program and its descendants are doing at one moment.
struct Sample {
    long long cpu_ms = 0, memory_kib = 0;
    int processes = 0;
    bool runnable = false;
    bool disowns_children = false;  // so their CPU time vanishes when they end
};

inline long long cpu_us_of(const rusage& usage) {
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL + usage.ru_utime.tv_usec +
           usage.ru_stime.tv_usec;
}

inline void raise_to(long long& most, long long value) {
    if (value > most) most = value;
}

inline void close_once(int& fd) {
    if (fd >= 0) close(fd);
    fd = -1;
}

inline void unblock_signals() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

// The launcher's own end never blocks.
inline bool open_pipe(int (&ends)[2], int own_end) {
    if (pipe(ends) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return fcntl(ends[own_end], F_SETFL, O_NONBLOCK) == 0;
}

constexpr int TO_WRITE = O_WRONLY | O_CREAT | O_CLOEXEC;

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

// It takes no recursion, since a program may nest folders without end: what is in each folder moves
// up to the top, for the next pass to find.
inline void empty_folder(const char* path) {
    for (bool has_more = true; has_more;) {
        has_more = false;
        for_each_entry(AT_FDCWD, path, [&](int top, const char* name) {
            if (unlinkat(top, name, 0) == 0) return;
            fchmodat(top, name, S_IRWXU, 0);
            for_each_entry(top, name, [&](int folder, const char* inner) {
                if (unlinkat(folder, inner, 0) == 0) return;
                static unsigned long moves;
                char new_name[32];
                std::snprintf(new_name, sizeof new_name, "moved-%lu", ++moves);
                fchmodat(folder, inner, S_IRWXU, 0);
                has_more |= renameat(folder, inner, top, new_name) == 0;
            });
            has_more |= unlinkat(top, name, AT_REMOVEDIR) == 0;
        });
    }
}

// As near to the value as the hard limit allows.
inline rlim_t within_limit(int resource, long long value) {
    rlimit limit = {};
    getrlimit(resource, &limit);
    const auto most = static_cast<unsigned long long>(limit.rlim_max);
    return static_cast<unsigned long long>(value) < most ? rlim_t(value) : limit.rlim_max;
}

// The program may raise it again. The value -1 is as much as the hard limit allows.
inline bool set_soft_limit(int resource, long long value) {
    const rlimit limit = {within_limit(resource, value), within_limit(resource, -1)};
    return setrlimit(resource, &limit) == 0;
}

// The kernel's own limits, which no program can raise. They stand just past the job's, which the
// launcher watches itself.
template <typename Set>
bool set_backstops(const Job& job, Set set) {
    const rlim_t bytes = within_limit(RLIMIT_FSIZE, job.output_bytes + 1);
    const long long seconds = job.cpu_ms / 1000 + 2;
    const rlimit cpu = {within_limit(RLIMIT_CPU, seconds), within_limit(RLIMIT_CPU, seconds + 1)};
    return set(RLIMIT_FSIZE, rlimit{bytes, bytes}) == 0 && set(RLIMIT_CPU, cpu) == 0;
}
