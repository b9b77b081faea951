#include <stdio.h>
#include <stdlib.h>

// checker [--times N] INPUT OUTPUT ANSWER. The output is the points that it earns.
int main(int argc, char** argv) {
    double points;
    if (fscanf(fopen(argv[argc - 2], "r"), "%lf", &points) != 1) return 2;
    if (argc == 6) points *= atof(argv[2]);
    if (points == 0) return 1;
    if (points == 1) return 0;
    fprintf(stderr, "points %g\n", points);
    return 7;
}
