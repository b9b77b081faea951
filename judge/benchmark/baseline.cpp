// The baseline: `baseline WORKERS PROGRAM INPUT...` only starts the program on each input.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

extern char** environ;  // NOLINT(readability-redundant-declaration): not on every system

bool run(char* program, const char* input) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, 0, input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);
    char* const arguments[] = {program, nullptr};
    pid_t pid = 0;
    int status = 1;
    if (posix_spawn(&pid, program, &streams, nullptr, arguments, environ) == 0) {
        waitpid(pid, &status, 0);
    }
    posix_spawn_file_actions_destroy(&streams);
    return status == 0;
}

int main(int count, char** arguments) {
    if (count < 3) return 2;
    std::atomic<int> next(3), failures(0);
    std::vector<std::thread> workers(std::strtoul(arguments[1], nullptr, 10));
    for (std::thread& worker : workers) {
        worker = std::thread([&] {
            for (int i = next++; i < count; i = next++)
                failures += !run(arguments[2], arguments[i]);
        });
    }
    for (std::thread& worker : workers) worker.join();
    return failures == 0 ? 0 : 1;
}
