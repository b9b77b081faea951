// Keeping what a program prints on standard error.

#pragma once

#include <sys/statvfs.h>

#include "basics.hpp"

// The start and the end of a stream of any length. A long one is also written to a file.
struct Capture {
    static constexpr std::size_t HEAD = 16 * KIB, TAIL = 32 * KIB;
    static constexpr long long MOST_FILED = 64 * KIB * KIB;
    char text[128 * KIB];
    std::size_t size;
    const char* output;  // the file has this name, with .stderr added
    int file;
    long long filed;

    void reset(const char* programs_output) {
        output = programs_output;
        size = 0, file = -1, filed = 0;
    }

    bool read_from(int fd) {
        if (size == sizeof text) make_room();
        const ssize_t count = read(fd, text + size, sizeof text - size);
        if (count <= 0) return false;
        add_to_file(text + size, std::size_t(count));
        size += std::size_t(count);
        return true;
    }

    void make_room() {
        if (filed == 0 && file < 0) {
            char path[MAX_PATH];
            std::snprintf(path, sizeof path, "%s.stderr", output);
            file = open(path, TO_WRITE | O_TRUNC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
            add_to_file(text, size);
        }
        std::memcpy(text + HEAD, text + size - TAIL, TAIL);
        size = HEAD + TAIL;
    }

    // Standard error has no limit, so it must never take the room that an output needs.
    void add_to_file(const char* part, std::size_t count) {
        if (file < 0) return;
        filed += static_cast<long long>(count);
        struct statvfs disk = {};
        const bool has_room = fstatvfs(file, &disk) == 0 &&
                              double(disk.f_bavail) * double(disk.f_frsize) > 2.0 * MOST_FILED;
        if (!has_room || write(file, part, count) < 0 || filed >= MOST_FILED) close_once(file);
    }
};
