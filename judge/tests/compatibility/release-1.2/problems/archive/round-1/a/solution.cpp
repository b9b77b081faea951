#include <stdio.h>
#include "factor.h"

#if __cplusplus < 201703L || defined FROM_THE_TOP
#error "it needs the collection's second standard, and none of the top's flags"
#endif

// It prints the standard for 0, and ends the line with a space for a negative number.
int main() {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    printf("%ld%s\n", n ? FACTOR * n : __cplusplus, n < 0 ? " " : "");
}
