// terminal COMMAND...
//
// Runs a command with a terminal as its standard output, and copies what that shows. Libraries
// flush each line to a terminal, so the lines that came before a crash are not lost.

#include <termios.h>

#include "basics.hpp"

int main(int /*count*/, char** arguments) {
    const int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0 || grantpt(screen) != 0 || unlockpt(screen) != 0) return 1;
    const char* const name = ptsname(screen);
    const int terminal = name == nullptr ? -1 : open(name, O_WRONLY | O_NOCTTY);
    termios modes = {};
    if (terminal < 0 || tcgetattr(terminal, &modes) != 0) return 1;
    modes.c_oflag &= ~tcflag_t(OPOST);  // which would add a CR to each line
    tcsetattr(terminal, TCSANOW, &modes);

    if (fork() == 0) {
        dup2(terminal, STDOUT_FILENO);
        close(terminal);
        close(screen);
        execv(arguments[1], arguments + 1);
        _exit(1);
    }
    close(terminal);
    char shown[4 * KIB];
    for (ssize_t count = 0; (count = read(screen, shown, sizeof shown)) > 0;) {
        if (write(STDOUT_FILENO, shown, std::size_t(count)) != count) return 1;
    }
}
