// Carrying what one program prints to the input of another, and writing down both sides.

#pragma once

#include <poll.h>

#include "basics.hpp"

// The conversation, with each line marked by its speaker.
struct Transcript {
    FILE* file = nullptr;
    char speaking = 0;  // the mark of the one whose line is unfinished

    void add(char mark, const char* text, std::size_t size) {
        for (const char* const end = text + size; text < end;) {
            if (speaking != mark && speaking != 0) std::fputc('\n', file);
            if (speaking != mark) std::fputc(mark, file);
            const void* const line_end = std::memchr(text, '\n', std::size_t(end - text));
            const char* const next = line_end ? static_cast<const char*>(line_end) + 1 : end;
            std::fwrite(text, 1, std::size_t(next - text), file);
            speaking = line_end ? '\0' : mark;
            text = next;
        }
    }
};

// One direction. It holds both reading ends, so nobody gets SIGPIPE, and the listener sees the end
// of its input only when the launcher winds the relay down.
struct Relay {
    int from[2], to[2];
    char mark;
    FILE* copy;  // of all that the speaker said, if wanted
    Transcript* transcript;
    long long carried;
    std::size_t sent, held;
    bool speaker_has_closed;
    char buffer[64 * KIB];

    bool open(char speakers_mark, FILE* speakers_copy, Transcript* both) {
        mark = speakers_mark, copy = speakers_copy, transcript = both;
        carried = 0, sent = held = 0, speaker_has_closed = false;
        from[0] = from[1] = to[0] = to[1] = -1;
        return open_pipe(from, 0) && open_pipe(to, 1);
    }

    void close() {
        for (int end = 0; end < 2; ++end) close_once(from[end]), close_once(to[end]);
    }

    pollfd awaited() const {
        if (sent < held) return {to[1], POLLOUT, 0};
        return {speaker_has_closed ? -1 : from[0], POLLIN, 0};
    }

    bool has_unread_text() const {
        pollfd listeners_end = {to[0], POLLIN, 0};
        return poll(&listeners_end, 1, 0) > 0 && (listeners_end.revents & POLLIN) != 0;
    }

    // One step. With no listener, what is said is only written down.
    bool carry(bool has_listener) {
        if (sent == held || !has_listener) {
            const ssize_t count = read(from[0], buffer, sizeof buffer);
            sent = held = 0;
            speaker_has_closed = count == 0;
            if (count <= 0) return false;
            held = std::size_t(count);
            carried += count;
            transcript->add(mark, buffer, held);
            if (copy != nullptr) std::fwrite(buffer, 1, held, copy);
        }
        const ssize_t count =
            has_listener ? write(to[1], buffer + sent, held - sent) : ssize_t(held);
        if (count > 0) sent += std::size_t(count);
        return count > 0;
    }

    // Delivers what is left, and then ends the listener's input.
    void wind_down(bool has_listener) {
        for (int steps = 0; steps < 64; ++steps) {
            if (carry(has_listener)) continue;
            if (sent == held) close_once(to[1]), close_once(from[0]);
            return;
        }
    }

    bool is_done() const { return from[0] < 0; }
};
