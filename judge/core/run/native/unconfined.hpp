// Stand-ins for confined.hpp. The judge is told so, and asks for no program to be confined.

#pragma once

#include "basics.hpp"

inline bool prepare_confinement(char** /*system_files*/) { return false; }

inline pid_t start_confined(const Job& /*job*/, int (* /*become*/)(void*), void* /*order*/) {
    return -1;
}

struct Bonds {
    struct {
        int fd = -1, own_proc = -1;
    } ruleset;
    struct {
        unsigned short size = 0;
        long long code[1];
    } filter;

    bool make(const Job& /*job*/, const int (&/*streams*/)[3], pid_t /*pid*/) { return false; }
    bool take_on() { return false; }
};
