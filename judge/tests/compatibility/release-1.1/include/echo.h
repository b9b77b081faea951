#pragma once
#include <stdio.h>

inline void echo(FILE* from, FILE* to) {
    for (int c; (c = getc(from)) != EOF;) {
        putc(c, to);
        if (c == '\n') fflush(to);
    }
}
