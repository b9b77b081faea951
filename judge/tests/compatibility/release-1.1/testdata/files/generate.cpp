#include <stdio.h>
#include <stdlib.h>

int main(int, char** argv) { printf("%lld\n", 1000 + atoll(argv[1]) % 1000); }
