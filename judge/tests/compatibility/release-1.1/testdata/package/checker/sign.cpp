#include <stdio.h>
#include <stdlib.h>

#include "statuses.h"

// sign INPUT ANSWER FEEDBACK/ POINTS < OUTPUT
int main(int, char** argv) {
    int got, wanted;
    if (fscanf(fopen(argv[2], "r"), "%d", &wanted) != 1) return 1;
    if (scanf("%d", &got) != 1 || abs(got) != abs(wanted)) return WRONG;
    char path[4096];
    snprintf(path, sizeof path, "%s/score.txt", argv[3]);
    fprintf(fopen(path, "w"), "%g\n", atof(argv[4]) / (got == wanted ? 1 : 2));
    return RIGHT;
}
