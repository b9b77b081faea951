// Prints the size of its input, which shows whether the input was cleaned.
#include <stdio.h>

int main() {
    int bytes = 0;
    while (getchar() != EOF) ++bytes;
    printf("%d\n", bytes);
}
