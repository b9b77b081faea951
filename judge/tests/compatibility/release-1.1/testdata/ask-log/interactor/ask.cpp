#include <stdio.h>

#include "ask.h"

int ask(int number) {
    printf("%d\n", number);
    fflush(stdout);
    return scanf("%d", &number) == 1 ? number : -1;
}
