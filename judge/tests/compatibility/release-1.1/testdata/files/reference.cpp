#include <stdio.h>

static_assert(__cplusplus == 201103L, "helper_standard");
#ifndef ONLINE_JUDGE
#error a reference has ONLINE_JUDGE defined
#endif

int main() {
    int n;
    if (scanf("%d", &n) != 1 || n < 1) return 1;
    printf("%d\n", n);
}
