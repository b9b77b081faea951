#include <stdio.h>
#include "factor.h"

#if __cplusplus < 202002L
#error "it needs its own second standard"
#endif

// It prints the standard for 0, and ends every line with a space.
int main() {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    printf("%ld %ld \n", n, n ? FACTOR * n : __cplusplus);
}
