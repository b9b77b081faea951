#include <stdio.h>

int main() {
    for (int c; (c = getchar()) != EOF;) putchar(c);
}
