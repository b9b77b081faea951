#include <stdio.h>

int main() {
    int sum = 0;
    for (int number; scanf("%d", &number) == 1;) sum += number;
    printf("%d\n", sum);
}
