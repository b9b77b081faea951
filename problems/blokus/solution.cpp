// ACSL Blokus (American Computer Science League 2008/09, contest 3, senior division)
//
// Idea:   The second piece's link tile lies on one of the four corners of the first piece's link
//         tile, and that fixes its position. Try every shape, rotation and corner.
// Cost:   At most 4 * 4 * 4 placements for each line.
// Tested: On all 3,200 inputs, against a reference that tries every position on the board.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int SIDE = 10;

// x is the column and y the row, both from 1. Row A is the bottom one, so y grows upwards.
struct Cell {
    int x, y;

    Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
    Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
    Cell turned_clockwise() const { return {y, -x}; }
    bool on_board() const { return 1 <= x && x <= SIDE && 1 <= y && y <= SIDE; }
};

// The cells of tile 1, tile 2, and so on.
using Piece = std::vector<Cell>;

//  A      B      C      D
//  12     12     .1.    .1
//         .3     234    23
//                       4.
const Piece SHAPES[] = {
    {{0, 0}, {1, 0}},
    {{0, 0}, {1, 0}, {1, -1}},
    {{0, 0}, {-1, -1}, {0, -1}, {1, -1}},
    {{0, 0}, {-1, -1}, {0, -1}, {-1, -2}},
};

constexpr Cell CORNERS[] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

struct Query {
    Cell pivot;  // where the first piece has its tile 1
    int quarter_turns;
    std::size_t first_link, second_link;  // indices into a Piece
};

// The piece turned clockwise, and moved so that the given tile lies on the target.
Piece place(Piece piece, int quarter_turns, std::size_t tile, Cell target) {
    for (int turn = 0; turn < quarter_turns; ++turn) {
        for (Cell& cell : piece) cell = cell.turned_clockwise();
    }
    const Cell shift = target - piece[tile];
    for (Cell& cell : piece) cell = cell + shift;
    return piece;
}

bool on_board(const Piece& piece) {
    for (const Cell cell : piece) {
        if (!cell.on_board()) return false;
    }
    return true;
}

// Tiles at distance 0 overlap, and tiles at distance 1 share an edge.
bool clash(const Piece& first, const Piece& second) {
    for (const Cell a : first) {
        for (const Cell b : second) {
            if (std::abs(a.x - b.x) + std::abs(a.y - b.y) <= 1) return true;
        }
    }
    return false;
}

int count_placements(const Query& query) {
    const Piece first = place(SHAPES[0], query.quarter_turns, 0, query.pivot);
    if (!on_board(first)) return 0;
    int count = 0;
    for (const Piece& shape : SHAPES) {
        if (query.second_link >= shape.size()) continue;
        for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
            for (const Cell corner : CORNERS) {
                const Cell target = first[query.first_link] + corner;
                const Piece second = place(shape, quarter_turns, query.second_link, target);
                if (on_board(second) && !clash(first, second)) ++count;
            }
        }
    }
    return count;
}

struct Input {
    int line_number = 0;
    std::vector<std::string> fields;  // of the current line, in upper case

    // Moves to the next line that is not blank; false at the end of input.
    bool next_line() {
        fields.clear();
        for (std::string line; fields.empty() && std::getline(std::cin, line);) {
            if (++line_number == 1 && line.find("\xEF\xBB\xBF") == 0) line.erase(0, 3);  // BOM
            for (char& c : line) c = char(std::toupper(static_cast<unsigned char>(c)));
            std::replace(line.begin(), line.end(), ',', ' ');
            std::istringstream stream(line);
            for (std::string field; stream >> field;) fields.push_back(field);
        }
        return !fields.empty();
    }

    void require(bool holds, const char* fault) const {
        if (holds) return;
        std::cerr << "line " << line_number << ": " << fault << '\n';
        std::exit(1);
    }

    int number(const std::string& text, int least, int most, const char* fault) const {
        int value = 0;
        const bool digits = text.find_first_not_of("0123456789") == std::string::npos;
        require(digits && std::istringstream(text) >> value, fault);
        require(least <= value && value <= most, fault);
        return value;
    }
};

Query parse(const Input& input) {
    const std::vector<std::string>& fields = input.fields;
    input.require(fields.size() == 4, "expected four fields, such as F4 0 2 1");
    const int row = fields[0][0] - 'A' + 1;
    input.require(1 <= row && row <= SIDE, "the row must be A to J");
    const int column = input.number(fields[0].substr(1), 1, SIDE, "the column must be 1 to 10");
    const char* const bad_rotation = "the rotation must be 0, 90, 180 or 270";
    const int degrees = input.number(fields[1], 0, 270, bad_rotation);
    input.require(degrees % 90 == 0, bad_rotation);
    const int first_tile = input.number(fields[2], 1, 2, "the first tile must be 1 or 2");
    const int second_tile = input.number(fields[3], 1, 4, "the second tile must be 1 to 4");
    return {{column, row}, degrees / 90, std::size_t(first_tile - 1), std::size_t(second_tile - 1)};
}

int main() {
    for (Input input; input.next_line();) {
        const int count = count_placements(parse(input));
        std::cout << (count == 0 ? "NONE" : std::to_string(count)) << '\n';
    }
}
