#include <stdio.h>
#include <stdlib.h>

// It counts to n. Past 3 it fails at half way, with nothing flushed.
int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) {
        if (n > 3 && i > n / 2) _Exit(1);
        printf("line %d\n", i);
    }
}
