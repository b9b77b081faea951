#include <stdio.h>

int main() {
    for (int a, b; scanf("%d %d", &a, &b) == 2; fflush(stdout)) printf("%d\n", a + b);
}
