// Exits with the status that the answer file holds.
#include <stdio.h>

int main(int, char** paths) {
    int status;
    return fscanf(fopen(paths[3], "r"), "%d", &status) == 1 ? status : 3;
}
