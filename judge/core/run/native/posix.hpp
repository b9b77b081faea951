// Stand-ins for linux.hpp and warm.hpp. Plain POSIX cannot watch a running program.

#pragma once

#include "basics.hpp"

#define FORK fork

#ifdef __APPLE__
constexpr long long MAXRSS_PER_KIB = KIB;
#else
constexpr long long MAXRSS_PER_KIB = 1;
#endif

inline void prepare_launcher(long /*worker*/) {}

// A generous cap keeps a runaway from filling the machine.
inline void before_exec(const Job& job) {
    if (job.memory_kib > 0) set_soft_limit(RLIMIT_AS, (4 * job.memory_kib + KIB * KIB) * KIB);
}

inline void allow_all_cores(pid_t /*pid*/) {}

// A new file, since a child that was not found may still be writing to the old one.
inline int open_empty(const char* path) {
    unlink(path);
    return open(path, TO_WRITE, S_IRUSR | S_IWUSR);
}

inline void enlarge_pipe(int /*fd*/) {}

inline void measure(const Job& /*job*/, pid_t /*pid*/, pid_t /*other*/, bool /*with_orphans*/,
                    Sample& /*sample*/) {}

inline bool is_napping(pid_t /*pid*/) { return false; }

inline bool is_blocked(pid_t /*pid*/) { return true; }

inline long long kill_orphans() { return 0; }

template <typename Spawn>
pid_t fork_warm(const Job& /*job*/, const int (&/*streams*/)[3], Spawn /*spawn*/) {
    return -1;
}

inline void dismiss_warm() {}
