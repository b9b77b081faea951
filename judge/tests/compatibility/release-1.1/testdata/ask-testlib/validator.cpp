#include <stdio.h>

int main() {
    int sent, wanted;
    return scanf("%d %d", &sent, &wanted) == 2 && sent > 0 ? 0 : 3;
}
