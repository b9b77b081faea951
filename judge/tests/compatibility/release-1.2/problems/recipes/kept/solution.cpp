#include <stdio.h>
#include "factor.h"

#if __cplusplus != 201402L || !defined FROM_THE_TOP
#error "it needs the top's standard and flags"
#endif

// It prints on two lines what the answers have on one.
int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    printf("%d\n%d\n", n, FACTOR * n);
}
