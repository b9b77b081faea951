// Everything that only Linux has. The files and their fields are those of proc(5).

#pragma once

#include <sched.h>
#include <sys/prctl.h>

#include "basics.hpp"

#define FORK vfork  // copies no page tables

constexpr long long MAXRSS_PER_KIB = 1;

static cpu_set_t all_cores;

static pid_t warm_pid = 0;  // of the Python that waits for the next helper; see warm.hpp

// Each launcher keeps to a core of its own; left alone, two often share one while another idles.
inline void prepare_launcher(long worker) {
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

inline void before_exec(const Job& /*job*/) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

// Only after exec, which would otherwise move the program to another launcher's core.
inline void allow_all_cores(pid_t pid) { sched_setaffinity(pid, sizeof all_cores, &all_cores); }

// Making a file costs more than emptying one. But file systems flush an emptied file when it is
// next closed, so it is closed once before anything is written.
inline int open_empty(const char* path) {
    if (close(open(path, TO_WRITE | O_TRUNC | O_NOFOLLOW, S_IRUSR | S_IWUSR)) != 0) unlink(path);
    return open(path, TO_WRITE, S_IRUSR | S_IWUSR);
}

// As large as the ICPC's tools make theirs, so that what passes there cannot deadlock here.
inline void enlarge_pipe(int fd) { fcntl(fd, F_SETPIPE_SZ, int(KIB * KIB)); }

inline FILE* open_proc(pid_t pid, const char* thread, const char* name) {
    char path[MAX_PATH];
    std::snprintf(path, sizeof path, "/proc/%d/%s%s/%s", pid, *thread ? "task/" : "", thread, name);
    return std::fopen(path, "r");
}

// The start of a file about a thread, or about the whole process if the thread is "".
struct ProcFile {
    char text[KIB] = {};

    ProcFile(pid_t pid, const char* thread, const char* name) {
        if (FILE* const file = open_proc(pid, thread, name)) {
            text[std::fread(text, 1, sizeof text - 1, file)] = '\0';
            std::fclose(file);
        }
    }

    char* after(const char* marker) {
        char* found = nullptr;
        for (char* at = text; (at = std::strstr(at, marker)) != nullptr;) {
            found = at += std::strlen(marker);
        }
        return found;
    }
};

template <typename Visit>
void for_each_thread(pid_t pid, Visit visit) {
    char path[MAX_PATH];
    std::snprintf(path, sizeof path, "/proc/%d/task", pid);
    for_each_entry(AT_FDCWD, path, [&](int /*folder*/, const char* thread) { visit(thread); });
}

template <typename Visit>
void for_each_child(pid_t pid, Visit visit) {
    for_each_thread(pid, [&](const char* thread) {
        FILE* const list = open_proc(pid, thread, "children");
        if (list == nullptr) return;
        for (pid_t child = 0; std::fscanf(list, "%d", &child) == 1;) {
            if (child != warm_pid) visit(child);
        }
        std::fclose(list);
    });
}

// Fields 14 to 17 of stat are CPU times, 24 is resident pages, and 33 is the ignored signals.
inline void measure_tree(pid_t pid, bool share_pages, Sample& sample) {
    ProcFile stat(pid, "", "stat");
    char* cursor = stat.after(") ");
    if (cursor == nullptr) return;
    long long field[34] = {};
    ++cursor;
    for (int i = 4; i <= 33; ++i) field[i] = std::strtoll(cursor, &cursor, 10);
    sample.cpu_ms += (field[14] + field[15] + field[16] + field[17]) * 1000 / sysconf(_SC_CLK_TCK);
    sample.disowns_children |= (field[33] >> (SIGCHLD - 1) & 1) != 0;
    ++sample.processes;
    if (!share_pages) {
        sample.memory_kib += field[24] * sysconf(_SC_PAGESIZE) / KIB;
    } else {
        ProcFile pages(pid, "", "smaps_rollup");
        if (const char* kib = pages.after("\nPss:")) sample.memory_kib += std::atoll(kib);
    }
    for_each_thread(pid, [&](const char* thread) {
        ProcFile thread_stat(pid, thread, "stat");
        const char* const state = thread_stat.after(") ");
        sample.runnable |= state != nullptr && *state == 'R';
    });
    for_each_child(pid, [&](pid_t child) { measure_tree(child, share_pages, sample); });
}

// Orphans are the launcher's children, as is the `other` program of a pair.
inline void measure(const Job& job, pid_t pid, pid_t other, bool with_orphans, Sample& sample) {
    const auto take = [&](bool share_pages) {
        sample = Sample();
        for_each_child(getpid(), [&](pid_t child) {
            if (child == pid || (with_orphans && child != other)) {
                measure_tree(child, share_pages, sample);
            }
        });
        if (sample.processes == 0) measure_tree(pid, share_pages, sample);  // no list of children
    };
    take(false);
    // Pages that a fork shares were counted twice. Sharing them out is slow, so is done at need.
    if (sample.processes > 1 && job.memory_kib > 0 && sample.memory_kib > job.memory_kib)
        take(true);
}

inline bool is_nap(ProcFile& wchan) {
    return wchan.after("nanosleep") != nullptr || wchan.after("pause") != nullptr;
}

// Whether it sleeps by its own choice, and not for want of input.
inline bool is_napping(pid_t pid) {
    ProcFile wchan(pid, "", "wchan");
    return is_nap(wchan);
}

// A thread that has only just fallen asleep has a wchan of 0, and may be napping. Some kernels
// never give any other, so that doubt is dropped if a hundred looks have shown none.
inline bool may_be_napping(pid_t pid, const char* thread) {
    static bool kernel_names_waits = false;
    static int looks_left = 100;
    ProcFile wchan(pid, thread, "wchan");
    if (wchan.text[0] != '0' && wchan.text[0] != '\0') {
        kernel_names_waits = true;
        return is_nap(wchan);
    }
    if (looks_left > 0) --looks_left;
    return kernel_names_waits || looks_left > 0;
}

// Whether no thread in the tree will go on by itself. It adds up how often they have had a core,
// which is the third field of schedstat.
inline bool seems_blocked(pid_t pid, long long& turns) {
    bool blocked = true;
    for_each_thread(pid, [&](const char* thread) {
        ProcFile stat(pid, thread, "stat"), schedule(pid, thread, "schedstat");
        const char* const state = stat.after(") ");
        blocked &= state != nullptr && *state != 'R' && *state != 'D';
        if (blocked && *state == 'S') blocked = !may_be_napping(pid, thread);
        if (const char* const count = schedule.after(" ")) turns += std::atoll(count);
    });
    for_each_child(pid, [&](pid_t child) { blocked &= seems_blocked(child, turns); });
    return blocked;
}

// One thread may wake another during a look, so it takes two with no turn on a core between them.
inline bool is_blocked(pid_t pid) {
    long long turns = 0, turns_later = 0;
    return seems_blocked(pid, turns) && seems_blocked(pid, turns_later) && turns == turns_later;
}

// Ends those that left the process group, and gives their CPU microseconds. Killing one makes its
// own children ours in turn.
inline long long kill_orphans() {
    long long cpu_us = 0;
    siginfo_t any = {};
    for (bool found = true; found && waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0;) {
        found = false;
        for_each_child(getpid(), [&](pid_t orphan) {
            rusage usage = {};
            if (kill(orphan, SIGKILL) == 0) found |= wait4(orphan, nullptr, 0, &usage) != 0;
            cpu_us += cpu_us_of(usage);
        });
    }
    return cpu_us;
}
