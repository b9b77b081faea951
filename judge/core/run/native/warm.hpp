// Running a Python helper with no interpreter to start; host.py is the other end.
//
// The warm Python forks its successor, and then becomes the helper. So the helper is our own child,
// and is watched and reaped like any other.

#pragma once

#include <sys/socket.h>

#include "linux.hpp"

static int warm_socket = -1;

inline void dismiss_warm() {
    close_once(warm_socket);
    warm_pid = 0;
    kill_orphans();
}

// It has the filter that all helpers share, and no job of its own yet.
inline void start_warm(Job host, pid_t (*spawn)(const Job&, const int (&)[3])) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return;
    char* without_script[] = {host.arguments[0], host.arguments[1], nullptr};
    host.arguments = without_script;
    host.is_host = true;
    const int quiet = open("/dev/null", O_RDWR | O_CLOEXEC);
    warm_pid = spawn(host, {ends[1], quiet, quiet});
    warm_socket = ends[0];
    close(ends[1]);
    close(quiet);
}

// The message is the size and the code of a filter, and then the job's strings from its folder on.
// With it go the three streams and, if the helper is confined, its ruleset.
inline bool send_job(const Job& job, const int (&streams)[3], Bonds& bonds) {
    auto& filter = bonds.filter;
    iovec parts[] = {{&filter.size, sizeof filter.size},
                     {filter.code, filter.size * sizeof *filter.code},
                     {job.folder, std::size_t(job.text + job.size - job.folder)}};
    const int fds[] = {streams[0], streams[1], streams[2], bonds.ruleset.fd};
    const std::size_t fds_size = job.confined ? sizeof fds : sizeof streams;
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof fds)] = {};
    msghdr message = {};
    message.msg_iov = parts;
    message.msg_iovlen = 3;
    message.msg_control = control;
    message.msg_controllen = CMSG_SPACE(fds_size);
    cmsghdr* const header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(fds_size);
    std::memcpy(CMSG_DATA(header), fds, fds_size);
    return sendmsg(warm_socket, &message, MSG_NOSIGNAL) > 0;
}

// Gives -1 if the helper must be started afresh.
inline pid_t fork_warm(const Job& job, const int (&streams)[3],
                       pid_t (*spawn)(const Job&, const int (&)[3])) {
    static int last_proc = -1;
    if (warm_socket < 0) start_warm(job, spawn);
    const pid_t helper = warm_pid;
    Bonds bonds;
    char successor[16] = {};
    if ((!job.confined || bonds.make(job, streams, helper)) && send_job(job, streams, bonds)) {
        if (read(warm_socket, successor, sizeof successor - 1) < 0) *successor = '\0';
    }
    close_once(bonds.ruleset.fd);
    close_once(last_proc);
    last_proc = bonds.ruleset.own_proc;
    warm_pid = std::atoi(successor);

    // Only now, or the successor would inherit them.
    const auto set = [&](int resource, const rlimit& limit) {
        return prlimit(helper, decltype(RLIMIT_CPU)(resource), &limit, nullptr);
    };
    if (warm_pid > 0 && set_backstops(job, set)) return helper;
    dismiss_warm();
    return -1;
}
