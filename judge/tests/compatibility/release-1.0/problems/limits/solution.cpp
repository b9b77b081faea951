// Takes the milliseconds, MiB and bytes of output that its input names.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static_assert(__cplusplus == 201103L, "problem.toml asks for C++11");

int main() {
    long milliseconds, mebibytes, spaces;
    if (scanf("%ld %ld %ld", &milliseconds, &mebibytes, &spaces) != 3) return 1;
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) continue;
    volatile char* memory = static_cast<char*>(malloc(mebibytes << 20));
    for (long at = 0; at < mebibytes << 20; at += 1024) memory[at] = 1;
    printf("done%*s\n", static_cast<int>(spaces), "");
}
