// Starting one program, holding it to its limits, and reaping it.

#pragma once

#include "basics.hpp"
#include "capture.hpp"

#if defined(__linux__) && !defined(PLAIN_POSIX) && __has_include(<linux/seccomp.h>) && \
    (defined(__x86_64__) || defined(__aarch64__))
#include "confined.hpp"
#else
#include "unconfined.hpp"
#endif

#if defined(__linux__) && !defined(PLAIN_POSIX)
#include "warm.hpp"
#else
#include "posix.hpp"
#endif

struct Order {
    const Job& job;
    const int (&streams)[3];
};

inline bool take_on_job(const Job& job, const int (&streams)[3]) {
    const auto set = [](int resource, const rlimit& limit) { return setrlimit(resource, &limit); };
    if (!step("setting its limits", set_backstops(job, set))) return false;
    Bonds bonds;
    return !job.confined || (bonds.make(job, streams, getpid()) && bonds.take_on());
}

// The one door: every program starts here, in a new process.
inline int become(void* order) {
    const Job& job = static_cast<Order*>(order)->job;
    const int(&streams)[3] = static_cast<Order*>(order)->streams;
    if (job.streams != USERS) setpgid(0, 0);  // only the shell's own group may use its terminal
    bool is_ready = step("setting its stack", set_soft_limit(RLIMIT_STACK, job.stack_kib * KIB));
    for (int fd = 0; fd < 3; ++fd) is_ready = is_ready && dup2(streams[fd], fd) == fd;
    before_exec(job);
    unblock_signals();
    if (is_ready && chdir(job.folder) == 0 && (job.is_host || take_on_job(job, streams))) {
        execve(job.arguments[0], job.arguments, job.environment);
    }
    step("", false);
    _exit(127);
}

inline pid_t spawn(const Job& job, const int (&streams)[3]) {
    Order order = {job, streams};
    if (job.confined) return start_confined(job, become, &order);
    const pid_t pid = FORK();      // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0) become(&order);  // NOLINT(clang-analyzer-unix.Vfork)
    return pid;
}

struct Facts {
    int error = 0, status = 0, signal = 0;
    long long cpu_us = 0, memory_kib = 0, output_bytes = 0;
    const char* stopped_for = "-";
    const char* failed_step = "";
    bool outlived_partner = false, left_input_unread = false, stderr_is_cut = false;
};

// What the samples so far add up to.
struct Tally {
    Sample last;
    long long vanished_ms = 0, asleep_ms = 0;
    bool has_waited_alone = false;
};

struct Process {
    Job job;
    Capture capture;
    Facts facts;
    Tally tally;
    pid_t pid;  // 0 unless it is running
    int errors[2];

    void reset() {
        facts = Facts(), tally = Tally();
        capture.reset(job.output);
        pid = 0;
        errors[0] = errors[1] = -1;
    }

    bool start(int input, int output) {
        if (input >= 0 && output >= 0 && open_pipe(errors, 0)) {
            const int streams[3] = {input, output,
                                    job.streams == USERS ? STDERR_FILENO : errors[1]};
            pid = job.warm ? fork_warm(job, streams, spawn) : -1;
            if (pid < 0) pid = spawn(job, streams);
            if (pid > 0) return true;
        }
        step("", false);
        note_failure();
        pid = 0;
        return false;
    }

    void note_failure() {
        if (failure->error != 0) facts.error = failure->error, facts.failed_step = failure->step;
    }

    // Leaves the program unreaped, so that its number still names its process group.
    bool has_ended() const {
        siginfo_t info = {};
        return waitid(P_PID, id_t(pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
               info.si_pid != 0;
    }

    void take_sample(pid_t other, bool with_orphans) {
        Sample now;
        measure(job, pid, other, with_orphans, now);
        const Sample before = tally.last;
        tally.last = now;
        if (now.disowns_children && now.cpu_ms < before.cpu_ms) {
            tally.vanished_ms += before.cpu_ms - now.cpu_ms;
        }
        raise_to(facts.cpu_us, (now.cpu_ms + tally.vanished_ms) * 1000);
        // A child shares all its parent's pages until it execs, so one sample of both may mislead.
        const bool both_over =
            now.memory_kib > job.memory_kib && before.memory_kib > job.memory_kib;
        if (job.memory_kib > 0 && (now.processes == 1 || both_over)) {
            raise_to(facts.memory_kib, now.memory_kib);
        }
    }

    // Time spent waiting for a core is the machine's doing, so the wall clock is work and sleep.
    const char* limit_exceeded() const {
        if (job.memory_kib > 0 && facts.memory_kib > job.memory_kib) return "memory";
        if (facts.output_bytes > job.output_bytes) return "output";
        if (facts.cpu_us > job.cpu_ms * 1000) return "cpu";
        if (facts.cpu_us / 1000 + tally.asleep_ms > job.wall_ms) return "wall";
        return nullptr;
    }

    bool was_stopped() const { return std::strcmp(facts.stopped_for, "-") != 0; }

    bool has_failed() const {
        return pid == 0 && (facts.status != 0 || facts.signal != 0 || limit_exceeded() != nullptr);
    }

    // An ended program's orphans may be its partner's, so they are left until both have ended.
    void reap(const char* stopped_for, bool is_last) {
        if (pid == 0) return;
        kill(pid, SIGKILL);
        kill(-pid, SIGKILL);
        int status = 0;
        rusage usage = {};
        while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) continue;
        pid = 0;
        facts.stopped_for = stopped_for;
        facts.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        facts.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        note_failure();
        raise_to(facts.cpu_us, cpu_us_of(usage) + (is_last ? kill_orphans() : 0));
        raise_to(facts.memory_kib, usage.ru_maxrss / MAXRSS_PER_KIB);
        for (int reads = 0; reads < 64 && capture.read_from(errors[0]);) ++reads;
        close_once(capture.file);
        facts.stderr_is_cut = capture.filed > 0;
        for (int& end : errors) close_once(end);
    }
};
