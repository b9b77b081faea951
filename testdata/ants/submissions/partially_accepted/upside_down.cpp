// Wrong: it prints row 1 first, so every grid is upside down. It earns 17 of the 30 marks.
#include <cctype>
#include <iostream>
#include <string>

const std::string HEADINGS = "TRBL";
const int DX[] = {0, 1, 0, -1}, DY[] = {1, 0, -1, 0};
bool black[12][12];

struct Ant {
    int x, y, heading;
    bool removed() const { return x < 1 || x > 11 || y < 1 || y > 11; }
} ants[2];

int main() {
    for (Ant& ant : ants) {
        char letter;
        std::cin >> ant.x >> ant.y >> letter;
        ant.heading = HEADINGS.find(std::toupper(letter));
    }
    for (int moves; std::cin >> moves && moves != -1;) {
        for (; moves > 0; --moves) {
            for (Ant& ant : ants) {
                if (ant.removed()) continue;
                ant.x += DX[ant.heading];
                ant.y += DY[ant.heading];
                if (ant.removed()) continue;
                ant.heading = (ant.heading + (black[ant.x][ant.y] ? 3 : 1)) % 4;
                black[ant.x][ant.y] = !black[ant.x][ant.y];
            }
        }
        for (int y = 1; y <= 11; ++y) {
            for (int x = 1; x <= 11; ++x) std::cout << (black[x][y] ? '*' : '.');
            std::cout << '\n';
        }
        for (const Ant& ant : ants) {
            if (ant.removed()) {
                std::cout << "Removed\n";
            } else {
                std::cout << ant.x << ' ' << ant.y << ' ' << HEADINGS[ant.heading] << '\n';
            }
        }
    }
}
