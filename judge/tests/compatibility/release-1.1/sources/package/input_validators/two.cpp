#include <stdio.h>

int main() {
    int a, b, c;
    return scanf("%d %d %d", &a, &b, &c) == 2 ? 42 : 43;
}
