// Starting a program that is confined. It needs no root, and cannot be undone.
//
// A program inherits its filter from the thread that starts it, since installing one for each would
// add a tenth to a tiny case. It then restricts itself to the files of its own job.

#pragma once

#include <linux/capability.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/prctl.h>

#include "calls.hpp"
#include "landlock.hpp"

// Tells whether this kernel can confine.
inline bool prepare_confinement(char** system_files) {
    find_landlock();
    if (landlock_abi > 0) open_system_files(system_files);
    return landlock_abi > 0;
}

// Root keeps one, to get into a set in another user's home. Landlock holds it back all the same.
inline bool drop_capabilities() {
    __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct held[2] = {}, kept[2] = {};
    if (syscall(SYS_capget, &header, held) != 0) return false;
    kept[0].permitted = kept[0].effective = held[0].effective & 1U << CAP_DAC_OVERRIDE;
    return syscall(SYS_capset, &header, kept) == 0;
}

// A thread that starts programs, while the main one waits.
struct Starter {
    pid_t start(const Job& job, int (*become)(void*), void* order) {
        if (!is_running && !begin()) return -1;
        wanted = {job.starts_processes != 0, become, order};
        sem_post(&asked);
        while (sem_wait(&answered) != 0) continue;
        return child;
    }

private:
    static constexpr std::size_t STACK_BYTES = 256 * KIB;

    struct {
        bool starts_processes;
        int (*become)(void*);
        void* order;
    } wanted;
    sem_t asked, answered;
    bool is_running, is_restricted;
    std::uint64_t password;
    pid_t child;
    alignas(16) char childs_stack[STACK_BYTES];

    bool begin() {
        pthread_attr_t options;
        pthread_attr_init(&options);
        pthread_attr_setstacksize(&options, STACK_BYTES);
        sem_init(&asked, 0, 0), sem_init(&answered, 0, 0);
        pthread_t thread;
        errno = pthread_create(&thread, &options, serve, this);
        return is_running = errno == 0;
    }

    static void* serve(void* starter) {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, nullptr);
        for (Starter& self = *static_cast<Starter*>(starter);; sem_post(&self.answered)) {
            while (sem_wait(&self.asked) != 0) continue;
            self.is_restricted = self.is_restricted || self.restrict_thread();
            self.child = self.is_restricted ? self.start_child() : -1;
        }
    }

    bool restrict_thread() {
        if (!step("choosing a password", getentropy(&password, sizeof password) == 0)) return false;
        Filter filter;
        write_shared_filter(filter, wanted.starts_processes, password);
        return step("dropping capabilities", drop_capabilities()) &&
               step("forgoing new privileges", prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) &&
               step("installing its filter", filter.install());
    }

    // As vfork does, it shares this memory, and the thread waits until it has become the program.
    pid_t start_child() {
        const int like_vfork = CLONE_VM | CLONE_VFORK | SIGCHLD;
        const pid_t pid =
            clone(wanted.become, childs_stack + STACK_BYTES, like_vfork, wanted.order, password);
        step("", pid > 0);
        return pid;
    }
};

inline pid_t start_confined(const Job& job, int (*become)(void*), void* order) {
    static Starter starters[2];
    return starters[job.starts_processes].start(job, become, order);
}

// What binds one program alone. It takes them on itself, or else host.py does so for it.
struct Bonds {
    Ruleset ruleset;
    Filter filter;

    bool make(const Job& job, const int (&streams)[3], pid_t pid) {
        write_own_filter(filter, pid);
        return ruleset.make(job, streams, pid);
    }

    bool take_on() {
        return step("enforcing its ruleset", syscall(RESTRICT_SELF, ruleset.fd, 0) == 0) &&
               step("installing its filter of signals", filter.install());
    }
};
