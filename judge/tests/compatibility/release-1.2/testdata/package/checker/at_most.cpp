#include <stdio.h>

// Only the build script defines the two statuses.
int main(int, char** argv) {
    int most, got;
    if (fscanf(fopen(argv[1], "r"), "%d", &most) != 1) return 1;
    if (scanf("%d", &got) != 1 || got < 0 || got > most) return REJECTED;
    char path[4096];
    snprintf(path, sizeof path, "%s/score.txt", argv[3]);
    fprintf(fopen(path, "w"), "%d\n", got);
    return ACCEPTED;
}
