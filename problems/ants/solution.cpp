// Ants (British Informatics Olympiad 2000, round one, question 2)
//
// Idea:   A move that removes no ant can be undone, so a run that keeps both ants returns to its
//         very first state. A lone ant always leaves, so every other run loses both. Record that
//         history once; a query is then a jump within it.
// Cost:   At most 720 moves in all, then time proportional to the digits of each query.
// Tested: Against a reference that assumes nothing about cycles, and the mark scheme.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int SIDE = 11;
constexpr char WHITE = '.';
constexpr char BLACK = '*';

// Headings run clockwise, so a right turn adds 1 and a left turn adds 3, modulo 4.
const std::string HEADINGS = "TRBL";
constexpr int STEP_X[] = {0, 1, 0, -1};
constexpr int STEP_Y[] = {1, 0, -1, 0};

struct Ant {
    int x, y;
    std::size_t heading;

    bool on_board() const { return 1 <= x && x <= SIDE && 1 <= y && y <= SIDE; }
    bool operator==(const Ant& other) const {
        return x == other.x && y == other.y && heading == other.heading;
    }
};

struct State {
    std::vector<std::string> rows;  // top row first, as displayed
    std::array<Ant, 2> ants;

    char& square(int x, int y) { return rows[std::size_t(SIDE - y)][std::size_t(x - 1)]; }
    bool deserted() const { return !ants[0].on_board() && !ants[1].on_board(); }
    bool operator==(const State& other) const { return rows == other.rows && ants == other.ants; }
};

State after_move(State state) {
    for (Ant& ant : state.ants) {
        if (!ant.on_board()) continue;
        ant.x += STEP_X[ant.heading];
        ant.y += STEP_Y[ant.heading];
        if (!ant.on_board()) continue;
        char& colour = state.square(ant.x, ant.y);
        ant.heading = (ant.heading + (colour == WHITE ? 1 : 3)) % 4;
        colour = colour == WHITE ? BLACK : WHITE;
    }
    return state;
}

// Every state of a run. After the last comes the first again, unless the last is deserted.
using History = std::vector<State>;

History record(const State& start) {
    History history = {start};
    while (!history.back().deserted()) {
        const State next = after_move(history.back());
        if (next == start) break;
        history.push_back(next);
    }
    return history;
}

// The place in the history that lies `moves` after `now`. The count may have any number of
// digits, so it is reduced after each one: round the cycle, or down to the deserted state.
std::size_t jump(const History& history, std::size_t now, const std::string& moves) {
    const bool cycles = !history.back().deserted();
    const auto reduce = [&](std::size_t time) {
        return cycles ? time % history.size() : std::min(time, history.size() - 1);
    };
    std::size_t count = 0;
    for (const char digit : moves) count = reduce(10 * count + std::size_t(digit - '0'));
    return reduce(now + count);
}

void display(const State& state) {
    for (const std::string& row : state.rows) std::cout << row << '\n';
    for (const Ant& ant : state.ants) {
        if (ant.on_board()) {
            std::cout << ant.x << ' ' << ant.y << ' ' << HEADINGS[ant.heading] << '\n';
        } else {
            std::cout << "Removed\n";
        }
    }
    std::cout.flush();
}

struct Input {
    int line_number = 0;
    std::vector<std::string> words;  // of the current line, in upper case

    // Moves to the next line that is not blank; false at the end of input.
    bool next_line() {
        words.clear();
        for (std::string line; words.empty();) {
            ++line_number;
            if (!std::getline(std::cin, line)) return false;
            if (line_number == 1 && line.find("\xEF\xBB\xBF") == 0) line.erase(0, 3);  // BOM
            for (char& c : line) c = char(std::toupper(static_cast<unsigned char>(c)));
            std::istringstream stream(line);
            for (std::string word; stream >> word;) words.push_back(word);
        }
        return true;
    }

    void require(bool holds, const char* fault) const {
        if (holds) return;
        std::cerr << "line " << line_number << ": " << fault << '\n';
        std::exit(1);
    }
};

bool is_number(const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
}

Ant read_ant(Input& input) {
    input.require(input.next_line(), "an ant's starting line is missing");
    const std::vector<std::string>& words = input.words;
    input.require(words.size() == 3 && is_number(words[0]) && is_number(words[1]),
                  "an ant starts with x, y and a heading, such as 5 5 T");
    Ant ant = {0, 0, HEADINGS.find(words[2])};
    std::istringstream(words[0] + ' ' + words[1]) >> ant.x >> ant.y;
    input.require(ant.on_board(), "the ant is off the board: x and y go from 1 to 11");
    input.require(words[2].size() == 1 && ant.heading != std::string::npos,
                  "the heading must be T, B, L or R");
    return ant;
}

int main() {
    Input input;
    State start;
    start.rows.assign(SIDE, std::string(SIDE, WHITE));
    for (Ant& ant : start.ants) ant = read_ant(input);

    const History history = record(start);
    std::size_t now = 0;
    while (input.next_line()) {
        if (input.words.size() != 1) continue;
        const std::string& word = input.words[0];
        if (word == "-1") break;
        if (!is_number(word)) continue;
        now = jump(history, now, word);
        display(history[now]);
    }
}
