// The system calls that a confined program may not make: all that Landlock leaves open.

#pragma once

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "filter.hpp"
#include "landlock.hpp"

#ifdef __x86_64__
#define OLD(number) number
#else
#define OLD(number) NONE  // arm64 has only its successor
#endif

// Calls that only a 32-bit program has.
constexpr Call CHOWN32 = {NONE, 212}, LCHOWN32 = {NONE, 198}, FCHOWN32 = {NONE, 207};
constexpr Call UTIMENSAT_TIME64 = {NONE, 412}, SEMTIMEDOP_TIME64 = {NONE, 420};
constexpr Call SOCKETCALL = {NONE, 102}, IPC = {NONE, 117};
constexpr Call TRUNCATE64 = {NONE, 193}, FCNTL64 = {NONE, 221};

// The linker, `tar` and `cp -p` all try these on their own files, and would take a refusal badly.
inline void keep_attributes(Filter& filter) {
    filter.answer(PRETEND, {{OLD(SYS_chmod), 15}, {SYS_fchmod, 94}, {SYS_fchmodat, 306}});
    filter.answer(PRETEND, {{OLD(SYS_chown), 182}, {OLD(SYS_lchown), 16}, {SYS_fchown, 95}});
    filter.answer(PRETEND, {{SYS_fchownat, 298}, CHOWN32, LCHOWN32, FCHOWN32});
    filter.answer(PRETEND, {{OLD(SYS_utime), 30}, {OLD(SYS_utimes), 271}, UTIMENSAT_TIME64});
    filter.answer(PRETEND, {{OLD(SYS_futimesat), 299}, {SYS_utimensat, 320}});
    filter.answer(PRETEND, {{SYS_setxattr, 226}, {SYS_lsetxattr, 227}, {SYS_fsetxattr, 228}});
    filter.answer(PRETEND, {{SYS_removexattr, 235}, {SYS_lremovexattr, 236}});
    filter.answer(PRETEND, {{SYS_fremovexattr, 237}});
}

// Other requests could change the flags of a file, or type into the user's terminal.
inline void allow_only_usual_ioctls(Filter& filter) {
    constexpr Call IOCTL = {SYS_ioctl, 54};
    constexpr unsigned GET_MODES_2 = 0x802C542A, SET_MODES_2 = 0x402C542B;  // TCGETS2 and TCSETS2
    const unsigned usual[] = {
        TCGETS,          TCSETS,          TCSETSW,    TCSETSF,  TCFLSH,  GET_MODES_2, SET_MODES_2,
        SET_MODES_2 + 1, SET_MODES_2 + 2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX,     FIONCLEX};
    for (const unsigned request : usual) filter.answer(ALLOW, {IOCTL}, {argument(1, request)});
    filter.answer(SECCOMP_RET_ERRNO | ENOTTY, {IOCTL});
}

inline void refuse_talk_with_others(Filter& filter) {
    // asyncio needs a pair. One of datagrams could be sent to any socket file.
    constexpr Call SOCKETPAIR = {SYS_socketpair, 360};
    const Condition is_stream = argument(1, SOCK_STREAM, ~unsigned(SOCK_CLOEXEC | SOCK_NONBLOCK));
    filter.answer(ALLOW, {SOCKETPAIR}, {argument(0, AF_UNIX), is_stream});
    filter.answer(REFUSE, {{SYS_socket, 359}, SOCKETPAIR, SOCKETCALL});

    filter.answer(REFUSE, {{SYS_shmget, 395}, {SYS_shmctl, 396}, {SYS_shmat, 397}, IPC});
    filter.answer(REFUSE, {{SYS_semget, 393}, {SYS_semctl, 394}, {SYS_semop, NONE}});
    filter.answer(REFUSE, {{SYS_semtimedop, NONE}, SEMTIMEDOP_TIME64});
    filter.answer(REFUSE, {{SYS_msgget, 399}, {SYS_msgsnd, 400}, {SYS_msgrcv, 401}});
    filter.answer(REFUSE, {{SYS_msgctl, 402}, {SYS_mq_open, 277}, {SYS_mq_unlink, 278}});
    filter.answer(REFUSE, {{SYS_add_key, 286}, {SYS_request_key, 287}, {SYS_keyctl, 288}});
}

// To these calls, the process number 0 means the caller.
inline void refuse_limits_for_others(Filter& filter) {
    const std::initializer_list<Call> by_number = {{SYS_prlimit64, 340},
                                                   {SYS_sched_setaffinity, 241},
                                                   {SYS_sched_setattr, 351},
                                                   {SYS_sched_setparam, 154},
                                                   {SYS_sched_setscheduler, 156}};
    filter.answer(ALLOW, by_number, {argument(0, 0)});
    filter.answer(REFUSE, by_number);
    constexpr Call SETPRIORITY = {SYS_setpriority, 97};
    filter.answer(ALLOW, {SETPRIORITY}, {argument(0, PRIO_PROCESS), argument(1, 0)});
    filter.answer(REFUSE, {SETPRIORITY, {SYS_ioprio_set, 289}});
}

// Opening to write is Landlock's to refuse, but any other opening could empty a file too.
inline void refuse_truncating(Filter& filter) {
    filter.answer(REFUSE, {{SYS_truncate, 92}, TRUNCATE64});
    for (const unsigned not_writing : {O_RDONLY, O_ACCMODE}) {
        const unsigned flags = O_TRUNC | not_writing, mask = O_TRUNC | O_ACCMODE;
        filter.answer(REFUSE, {{OLD(SYS_open), 5}}, {argument(1, flags, mask)});
        filter.answer(REFUSE, {{SYS_openat, 295}}, {argument(2, flags, mask)});
    }
}

// The launcher's own thread has this filter too. It gives the password in an unused argument.
inline void refuse_processes(Filter& filter, std::uint64_t password) {
    constexpr Call CLONE = {SYS_clone, 120};
    const Condition upper = upper_half(argument(2, unsigned(password >> 32)));
    filter.answer(ALLOW, {CLONE}, {argument(2, unsigned(password)), upper});
    filter.answer(ALLOW, {CLONE}, {argument(0, CLONE_THREAD, CLONE_THREAD)});
    filter.answer(REFUSE, {CLONE, {OLD(SYS_fork), 2}, {OLD(SYS_vfork), 190}});
}

// Among them are io_uring, which no filter sees into, and all that later kernels will bring.
inline void hide_calls_since_linux_5_1(Filter& filter) {
    constexpr int FIRST = 424, CLOSE_RANGE = 436;  // each has one number on all machines
    filter.answer(ALLOW, {{CLOSE_RANGE, CLOSE_RANGE}});
    filter.answer(ALLOW, {{CREATE_RULESET, NONE}, {ADD_RULE, NONE}, {RESTRICT_SELF, NONE}});
    filter.answer_from(UNKNOWN, FIRST);
}

inline void write_shared_filter(Filter& filter, bool starts_processes, std::uint64_t password) {
    filter.write([&] {
        keep_attributes(filter);
        allow_only_usual_ioctls(filter);
        refuse_talk_with_others(filter);
        refuse_limits_for_others(filter);
        filter.answer(REFUSE, {{SYS_syslog, 103}, {SYS_perf_event_open, 336}, {SYS_bpf, 357}});
        if (landlock_abi < ABI_OF_TRUNCATE) refuse_truncating(filter);
        if (!starts_processes) refuse_processes(filter, password);
        hide_calls_since_linux_5_1(filter);
    });
}

// Where Landlock lets signals out, a program may signal only itself and its own process group.
inline void write_own_filter(Filter& filter, pid_t pid) {
    if (landlock_abi >= ABI_OF_SCOPES) return;
    constexpr Call KILL = {SYS_kill, 37};
    const std::initializer_list<Call> signalling = {KILL,
                                                    {SYS_tkill, 238},
                                                    {SYS_tgkill, 270},
                                                    {SYS_rt_sigqueueinfo, 178},
                                                    {SYS_rt_tgsigqueueinfo, 335}};
    filter.write([&] {
        filter.answer(ALLOW, signalling, {argument(0, unsigned(pid))});
        filter.answer(ALLOW, {KILL}, {argument(0, unsigned(-pid))});
        filter.answer(REFUSE, signalling);
        for (const unsigned choosing_who_gets_sigio : {F_SETOWN, F_SETOWN_EX}) {
            filter.answer(REFUSE, {{SYS_fcntl, 55}, FCNTL64},
                          {argument(1, choosing_who_gets_sigio)});
        }
    });
}
