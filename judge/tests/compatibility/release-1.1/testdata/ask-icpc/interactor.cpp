#include <stdio.h>

FILE* feedback(const char* folder, const char* name) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", folder, name);
    return fopen(path, "w");
}

// The input holds a number to send, and the reply that is wanted. The wrong sign earns a share.
int main(int, char** argv) {
    int sent, wanted, reply = 0;
    if (fscanf(fopen(argv[1], "r"), "%d %d", &sent, &wanted) != 2) return 1;
    printf("%d\n", sent);
    fflush(stdout);
    if (scanf("%d", &reply) == 1 && reply == wanted) return 42;
    if (reply == -wanted) {
        fputs(argv[4], feedback(argv[3], "score_multiplier.txt"));
        return 42;
    }
    fputs("for the judges\n", feedback(argv[3], "judgemessage.txt"));
    fputs("for the team\n", feedback(argv[3], "teammessage.txt"));
    return 43;
}
