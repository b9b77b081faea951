// Wrong: the formulas are right, but the distance outgrows 32 bits once N passes 46,340.
#include <algorithm>
#include <cctype>
#include <iostream>
#include <map>
#include <string>

void draw(int n, int rounds, int turn) {
    std::map<int, std::map<int, char>> rows;  // y grows downwards, and a cell is two columns
    int x = 0, y = 0, dx = 0, dy = -1, west = 0;
    for (int move = 0; move < rounds * n; ++move) {
        const char stroke = dx ? '-' : '|';
        for (int steps = (move % n + 1) * (dx ? 2 : 1); steps > 0; --steps) {
            char& mark = rows[y += dy][x += dx];
            mark = steps > 1 && (mark == 0 || mark == stroke) ? stroke : '+';
        }
        west = std::min(west, x);
        std::swap(dx, dy);
        dx *= -turn;
        dy *= turn;
    }
    rows[0][0] = 'S';
    for (const auto& row : rows) {
        std::string text(row.second.rbegin()->first - west + 1, ' ');
        for (const auto& mark : row.second) text[mark.first - west] = mark.second;
        std::cout << text << '\n';
    }
}

int main() {
    for (std::string line; std::getline(std::cin, line) && line.find('*') == line.npos;) {
        if (line.find_first_of("0123456789") == line.npos) continue;
        for (char& c : line) c = std::tolower(c);
        const int n = std::stoi(line), turn = line.find("left") == line.npos ? 1 : -1;
        const unsigned rounds = n % 4 == 0 ? 7 : n % 4 == 2 ? 2 : 4;
        if (n % 4 == 0) {
            std::cout << n << " NEVER dx=" << -turn * n / 2 << " dy=" << -n / 2 << '\n';
        } else {
            const int width = n % 4 == 1 ? 2 * n - 1 : n % 4 == 3 ? 2 * n - 2 : n / 2 * 3 - 1;
            std::cout << n << " RETURNS rounds=" << rounds << " moves=" << rounds * n
                      << " distance=" << rounds / 2 * n * (n + 1) << " width=" << width
                      << " height=" << (n % 4 == 2 ? width - 1 : width) << '\n';
        }
        if (line.find("draw") != line.npos) draw(n, rounds, turn);
    }
}
