// stopwatch CPU_SECONDS MEMORY_MIB COMMAND...
//
// Runs a command on the same streams, says what it used beside these limits, and ends as it did.
// The judge cannot do this itself, since a child inherits its parent's peak memory.

#include "../../core/run/native/posix.hpp"

namespace {

constexpr int CANNOT_JUDGE = 2;

pid_t child;

void pass_on(int number) { kill(child, number); }

void report(const rusage& usage, double cpu_limit, double memory_limit) {
    const double cpu = static_cast<double>(cpu_us_of(usage)) / 1e6;
    const double memory = static_cast<double>(usage.ru_maxrss) / (MAXRSS_PER_KIB * KIB);
    std::fprintf(stderr, "CPU time %.0f ms of %g s%s; ", cpu * 1000, cpu_limit,
                 cpu > cpu_limit ? ", over the limit" : "");
    if (memory_limit > 0) {
        std::fprintf(stderr, "peak memory %.1f MiB of %g MiB%s\n", memory, memory_limit,
                     memory > memory_limit ? ", over the limit" : "");
    } else {
        std::fprintf(stderr, "peak memory %.1f MiB (no limit)\n", memory);
    }
}

}  // namespace

int main(int /*count*/, char** arguments) {
    char** command = arguments + 3;
    child = fork();
    if (child == 0) execv(command[0], command);
    if (child <= 0) {
        std::perror(command[0]);
        return CANNOT_JUDGE;
    }
    // The terminal sends these two to the child as well.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGQUIT, SIG_IGN);
    std::signal(SIGTERM, pass_on);
    std::signal(SIGHUP, pass_on);

    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) return CANNOT_JUDGE;
    }
    report(usage, std::atof(arguments[1]), std::atof(arguments[2]));
    if (WIFSIGNALED(status)) {
        set_limit(RLIMIT_CORE, 0);  // or its dump would overwrite the child's
        std::signal(WTERMSIG(status), SIG_DFL);
        std::raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}
