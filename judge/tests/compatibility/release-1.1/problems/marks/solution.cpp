#include <stdio.h>

// Prints the first word, and fails if there is a second.
int main() {
    char word[20];
    if (scanf("%19s", word) == 1) puts(word);
    return scanf("%19s", word) == 1 ? 3 : 0;
}
