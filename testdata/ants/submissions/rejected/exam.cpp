// Ants as one would write it in the exam: make the moves one by one. It earns all 30 marks.

#include <iostream>
#include <string>

const std::string HEADINGS = "TRBL";  // clockwise, so a right turn adds 1 and a left turn adds 3
const int STEP_X[] = {0, 1, 0, -1}, STEP_Y[] = {1, 0, -1, 0};

bool black[12][12];

struct Ant {
    int x, y, heading;

    bool on_board() const { return 1 <= x && x <= 11 && 1 <= y && y <= 11; }

    void move() {
        if (!on_board()) return;
        x += STEP_X[heading];
        y += STEP_Y[heading];
        if (!on_board()) return;
        heading = (heading + (black[x][y] ? 3 : 1)) % 4;
        black[x][y] = !black[x][y];
    }
};

int main() {
    Ant ants[2];
    for (Ant& ant : ants) {
        char letter;
        std::cin >> ant.x >> ant.y >> letter;
        ant.heading = HEADINGS.find(letter);
    }
    for (std::string word; std::cin >> word && word != "-1";) {
        if (word.find_first_not_of("0123456789") != std::string::npos) continue;
        for (int moves = std::stoi(word); moves > 0; --moves) {
            for (Ant& ant : ants) ant.move();
        }
        for (int y = 11; y >= 1; --y) {
            for (int x = 1; x <= 11; ++x) std::cout << (black[x][y] ? '*' : '.');
            std::cout << '\n';
        }
        for (const Ant& ant : ants) {
            if (ant.on_board()) {
                std::cout << ant.x << ' ' << ant.y << ' ' << HEADINGS[ant.heading] << '\n';
            } else {
                std::cout << "Removed\n";
            }
        }
    }
}
