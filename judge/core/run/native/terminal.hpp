// A terminal to print on. Libraries flush each line there, so none is lost in a crash.

#pragma once

#include <termios.h>

#include "basics.hpp"

struct Terminal {
    int screen = -1;

    // Gives the end for the program.
    int open() {
        screen = posix_openpt(O_RDWR | O_NOCTTY);
        if (screen < 0 || grantpt(screen) != 0 || unlockpt(screen) != 0) return -1;
        fcntl(screen, F_SETFD, FD_CLOEXEC);
        fcntl(screen, F_SETFL, O_NONBLOCK);
        const char* const name = ptsname(screen);
        const int end = name == nullptr ? -1 : ::open(name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        termios modes = {};
        tcgetattr(end, &modes);
        modes.c_oflag &= ~tcflag_t(OPOST);  // which would add a CR to each line
        if (end >= 0) tcsetattr(end, TCSANOW, &modes);
        return end;
    }

    bool copy_to(int file) const {
        char shown[4 * KIB];
        const ssize_t count = screen < 0 ? 0 : read(screen, shown, sizeof shown);
        return count > 0 && write(file, shown, std::size_t(count)) == count;
    }
};
