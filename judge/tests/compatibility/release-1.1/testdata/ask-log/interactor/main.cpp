#include <stdio.h>

#include "ask.h"

// Accepts any reply, and logs it. There is no checker, so the log is compared with the answer.
int main(int, char** argv) {
    int sent;
    if (fscanf(fopen(argv[1], "r"), "%d", &sent) != 1) return 3;
    fprintf(fopen(argv[2], "w"), "%d\n", ask(sent));
}
