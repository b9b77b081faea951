// Wrong: piece D is mirrored, which the sample cannot show.
#include <cctype>
#include <cstdio>
#include <cstdlib>

const int TILES[] = {2, 3, 4, 4};
const int X[4][4] = {{0, 1}, {0, 1, 1}, {0, -1, 0, 1}, {0, 1, 0, 1}};
const int Y[4][4] = {{0, 0}, {0, 0, -1}, {0, -1, -1, -1}, {0, -1, -1, -2}};
const int COS[] = {1, 0, -1, 0}, SIN[] = {0, -1, 0, 1};  // of clockwise quarter turns

bool on_board(int x, int y) { return 1 <= x && x <= 10 && 1 <= y && y <= 10; }

int main() {
    char row;
    int column, degrees, first, second;
    while (std::scanf(" %c%d%*[ \t,]%d%*[ \t,]%d%*[ \t,]%d", &row, &column, &degrees, &first,
                      &second) == 5) {
        const int ax[] = {column, column + COS[degrees / 90]};
        const int pivot_y = std::toupper(row) - 'A' + 1;
        const int ay[] = {pivot_y, pivot_y + SIN[degrees / 90]};
        int ways = 0;
        for (int shape = 0; shape < 4; ++shape) {
            if (second > TILES[shape]) continue;
            for (int turn = 0; turn < 4; ++turn) {
                for (int corner = 0; corner < 4; ++corner) {
                    bool fits = on_board(ax[1], ay[1]);
                    for (int tile = 0; tile < TILES[shape]; ++tile) {
                        const int dx = X[shape][tile] - X[shape][second - 1];
                        const int dy = Y[shape][tile] - Y[shape][second - 1];
                        int x = ax[first - 1] + (corner % 2 ? 1 : -1);
                        int y = ay[first - 1] + (corner / 2 ? 1 : -1);
                        x += dx * COS[turn] - dy * SIN[turn];
                        y += dx * SIN[turn] + dy * COS[turn];
                        if (!on_board(x, y)) fits = false;
                        for (int a = 0; a < 2; ++a) {
                            if (std::abs(x - ax[a]) + std::abs(y - ay[a]) <= 1) fits = false;
                        }
                    }
                    if (fits) ++ways;
                }
            }
        }
        if (ways == 0) {
            std::puts("NONE");
        } else {
            std::printf("%d\n", ways);
        }
    }
}
