#include <stdio.h>
#include <stdlib.h>

// `repeat COUNT TEXT` prints COUNT lines of the text.
int main(int, char** argv) {
    for (int i = 0; i < atoi(argv[1]); i++) puts(argv[2]);
}
