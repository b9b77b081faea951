// The files that a confined program may reach, as a ruleset for landlock(7). The numbers are given
// here, since a system's headers are often older than its kernel.

#pragma once

#include <sys/syscall.h>

#include <cstdint>

#include "basics.hpp"

constexpr int CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446;
constexpr int ABI_OF_REFER = 2, ABI_OF_TRUNCATE = 3, ABI_OF_SCOPES = 6;

#ifndef NEWEST_ABI  // a test sets it lower, to stand for an older kernel
#define NEWEST_ABI ABI_OF_SCOPES
#endif

using Rights = std::uint64_t;

constexpr Rights EXECUTE = 1 << 0, WRITE_FILE = 1 << 1, READ_FILE = 1 << 2, LIST = 1 << 3;
constexpr Rights REFER = 1 << 13, TRUNCATE = 1 << 14;
constexpr Rights ALL_OF_ABI_1 = REFER - 1;
constexpr Rights OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
constexpr Rights READ = EXECUTE | READ_FILE | LIST, WRITE = ALL_OF_ABI_1 | REFER | TRUNCATE;
constexpr std::uint64_t SCOPE_OF_SIGNALS = 1 << 1;

static int landlock_abi = 0;  // 0 for none

inline Rights known_rights() {
    return ALL_OF_ABI_1 | (landlock_abi >= ABI_OF_REFER ? REFER : 0) |
           (landlock_abi >= ABI_OF_TRUNCATE ? TRUNCATE : 0);
}

// Rights to an open file, or to a folder and all that is below it.
struct __attribute__((packed)) Rule {
    Rights rights;
    std::int32_t fd;
};

inline Rule rule_for(int fd, Rights rights) {
    struct stat status = {};
    const bool is_folder = fstat(fd, &status) == 0 && S_ISDIR(status.st_mode);
    return {rights & known_rights() & (is_folder ? WRITE : OF_FILES), fd};
}

// What every program may reach. It is kept open, which is quicker than opening it for each.
static Rule* system_rules;
static std::size_t system_rule_count;

inline void open_system_files(char** paths) {
    std::size_t count = 0;
    while (paths[count] != nullptr) ++count;
    system_rules = static_cast<Rule*>(std::calloc(count + 1, sizeof(Rule)));
    for (std::size_t i = 0; i < count; ++i) {
        const int fd = open(paths[i], O_PATH | O_CLOEXEC);
        const Rights rights = std::strcmp(paths[i], "/dev/null") == 0 ? WRITE : READ;
        if (fd >= 0) system_rules[system_rule_count++] = rule_for(fd, rights);
    }
}

inline void find_landlock() {
    constexpr unsigned ASK_FOR_VERSION = 1;
    const long abi = syscall(CREATE_RULESET, nullptr, 0, ASK_FOR_VERSION);
    if (abi > 0) landlock_abi = abi < NEWEST_ABI ? int(abi) : NEWEST_ABI;
}

struct Ruleset {
    int fd = -1;
    int own_proc = -1;  // the kernel would forget the rule for /proc/PID unless that stayed open

    bool make(const Job& job, const int (&streams)[3], pid_t pid) {
        const struct {
            std::uint64_t files, network, scopes;
        } handled = {known_rights(), 0, landlock_abi >= ABI_OF_SCOPES ? SCOPE_OF_SIGNALS : 0};
        fd = int(syscall(CREATE_RULESET, &handled, sizeof handled, 0));
        return step("making its ruleset", fd >= 0) &&
               step("allowing the system's files", allow_system()) &&
               step("allowing its streams", allow_streams(streams)) &&
               step("allowing its own files", allow_all(job.reads, READ, pid) &&
                                                  allow_all(job.lists, LIST, pid) &&
                                                  allow_all(job.writes, WRITE, pid));
    }

private:
    // A pipe needs no rule, and can have none.
    bool add(const Rule& rule) const {
        constexpr int PATH_BENEATH = 1;
        return syscall(ADD_RULE, fd, PATH_BENEATH, &rule, 0) == 0 || errno == EBADFD;
    }

    bool allow_system() const {
        for (std::size_t i = 0; i < system_rule_count; ++i) {
            if (!add(system_rules[i])) return false;
        }
        return true;
    }

    // So that it can open them by name, as /dev/stdin.
    bool allow_streams(const int (&streams)[3]) const {
        const Rights writing = (WRITE_FILE | TRUNCATE) & known_rights();
        return add({READ_FILE, streams[0]}) && add({writing, streams[1]}) &&
               add({writing, streams[2]});
    }

    bool allow_all(char* const* paths, Rights rights, pid_t pid) {
        for (; *paths != nullptr; ++paths) {
            const bool is_own_proc = std::strcmp(*paths, "/proc/self") == 0;
            if (!(is_own_proc ? allow_own_proc(pid) : allow(*paths, rights))) return false;
        }
        return true;
    }

    // A file that even the launcher cannot find needs no rule.
    bool allow(const char* path, Rights rights) const {
        const int file = open(path, O_PATH | O_CLOEXEC);
        if (file < 0) return errno == ENOENT || errno == EACCES || errno == ELOOP;
        const bool added = add(rule_for(file, rights));
        close(file);
        return added;
    }

    bool allow_own_proc(pid_t pid) {
        char path[32];
        std::snprintf(path, sizeof path, "/proc/%d", pid);
        own_proc = open(path, O_PATH);
        return own_proc < 0 ? errno == ENOENT : add({READ_FILE | LIST, own_proc});
    }
};
