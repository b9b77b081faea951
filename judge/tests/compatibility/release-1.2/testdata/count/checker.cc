#include <stdio.h>

// The share is that of the numbers which are right. Any word may come before each.
int main(int, char** argv) {
    FILE *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
    int right = 0, all = 0;
    for (int wanted, got; fscanf(answer, "%*s %d", &wanted) == 1; all++)
        right += fscanf(output, "%*s %d", &got) == 1 && got == wanted;
    if (right == all) return 0;
    fprintf(stderr, "points %g\n", 1.0 * right / all);
    return 7;
}
