// The robotic mouse ("Unbounded Maze", posed by brianjn on perplexus.info, 2008)
//
// Idea:   Every round is the same spiral, turned N quarter turns from the one before. So N mod 4
//         decides everything: four rounds close the path, or two do, or it drifts for ever.
// Cost:   Constant time for an answer. A picture walks the path, in O(N^2) time and memory.
// Tested: Against a reference that walks cell by cell, and sums the moves where N is too large.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

constexpr int MAX_N = 1000000000;
constexpr int MAX_PICTURE_N = 100;
constexpr int DRIFTING_ROUNDS_SHOWN = 7;

struct Query {
    int n;
    bool left, draw, svg;
};

bool drifts(int n) { return n % 4 == 0; }

// The rounds in the whole path, or in the part that is shown of one that drifts.
int rounds_of(int n) {
    if (drifts(n)) return DRIFTING_ROUNDS_SHOWN;
    return n % 2 == 0 ? 2 : 4;
}

// The notes derive these formulas. Turning left mirrors the path, which changes only dx.
std::string summary(const Query& query) {
    const long long n = query.n;  // the distance reaches 2 * 10^18
    std::ostringstream line;
    if (drifts(query.n)) {
        line << n << " NEVER dx=" << (query.left ? n / 2 : -n / 2) << " dy=" << -n / 2;
    } else {
        const int rounds = rounds_of(query.n);
        const long long width = n % 4 == 1 ? 2 * n - 1 : n % 4 == 3 ? 2 * n - 2 : 3 * n / 2 - 1;
        const long long height = n % 4 == 2 ? width - 1 : width;
        line << n << " RETURNS rounds=" << rounds << " moves=" << rounds * n
             << " distance=" << n * (n + 1) / 2 * rounds << " width=" << width
             << " height=" << height;
    }
    return line.str() + '\n';
}

// Pictures use page coordinates: x grows to the right, and y downwards.
struct Point {
    int x, y;
};

// The grid points that a round passes, both ends included.
using Round = std::vector<Point>;

// Shifted so that the top left corner of its bounding box is (0, 0).
struct Path {
    std::vector<Round> rounds;
    Point start;
    int width, height;
};

Path fit_to_page(std::vector<Round> rounds) {
    Point least = {0, 0}, most = {0, 0};
    for (const Round& round : rounds) {
        for (const Point point : round) {
            least = {std::min(least.x, point.x), std::min(least.y, point.y)};
            most = {std::max(most.x, point.x), std::max(most.y, point.y)};
        }
    }
    for (Round& round : rounds) {
        for (Point& point : round) point = {point.x - least.x, point.y - least.y};
    }
    return {rounds, {-least.x, -least.y}, most.x - least.x, most.y - least.y};
}

Path walk(const Query& query) {
    std::vector<Round> rounds(std::size_t(rounds_of(query.n)));
    Point mouse = {0, 0}, heading = {0, -1};
    for (Round& round : rounds) {
        round.push_back(mouse);
        for (int length = 1; length <= query.n; ++length) {
            for (int step = 0; step < length; ++step) {
                mouse = {mouse.x + heading.x, mouse.y + heading.y};
                round.push_back(mouse);
            }
            heading = query.left ? Point{heading.y, -heading.x} : Point{-heading.y, heading.x};
        }
    }
    return fit_to_page(rounds);
}

// Each step strokes its two ends. Where a move ends the mouse turns, so that point gets both
// kinds of stroke, just as a crossing does. Only the path's own two ends need a mark of their own.
std::string text_picture(const Path& path) {
    std::vector<std::string> rows(std::size_t(path.height + 1));
    const auto at = [&](int column, int y) -> char& {
        std::string& row = rows[std::size_t(y)];
        row.resize(std::max(row.size(), std::size_t(column + 1)), ' ');
        return row[std::size_t(column)];
    };
    for (const Round& round : path.rounds) {
        for (std::size_t i = 1; i < round.size(); ++i) {
            const Point from = round[i - 1], to = round[i];
            const char stroke = from.y == to.y ? '-' : '|';
            if (stroke == '-') at(from.x + to.x, to.y) = stroke;
            for (const Point end : {from, to}) {
                char& mark = at(2 * end.x, end.y);
                mark = mark == ' ' || mark == stroke ? stroke : '+';
            }
        }
    }
    const Point finish = path.rounds.back().back();
    at(2 * finish.x, finish.y) = '+';
    at(2 * path.start.x, path.start.y) = 'S';

    std::string picture;
    for (const std::string& row : rows) picture += row + '\n';
    return picture;
}

// Drawn in cells, and scaled by the view box. A marker puts a dot on every point of a polyline.
std::string svg_picture(const Path& path) {
    // Middle tones, which show on a light page and on a dark one.
    const char* const colours[DRIFTING_ROUNDS_SHOWN] = {"#2f81f7", "#d9730d", "#2da44e", "#d6409f",
                                                        "#12a0a8", "#a08c00", "#8f6bf0"};
    const double span = std::max(path.width, path.height);
    const double margin = span / 16, pen = std::min(span / 120, 0.28);

    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='480' height='480' viewBox='" << -margin
        << ' ' << -margin << ' ' << path.width + 2 * margin << ' ' << path.height + 2 * margin
        << "' fill='none' stroke-width='" << pen << "'>\n";
    for (std::size_t i = 0; i < path.rounds.size(); ++i) {
        svg << "<marker id='dot" << i << "' overflow='visible'><circle r='1.3' fill='" << colours[i]
            << "'/></marker>\n<polyline stroke='" << colours[i] << "'";
        for (const char* place : {"start", "mid", "end"}) {
            svg << " marker-" << place << "='url(#dot" << i << ")'";
        }
        svg << " points='";
        for (const Point point : path.rounds[i]) svg << point.x << ',' << point.y << ' ';
        svg << "'/>\n";
    }
    svg << "<circle id='start' cx='" << path.start.x << "' cy='" << path.start.y << "' r='"
        << span / 36 << "' stroke='#f03e3e' stroke-width='" << span / 80 << "'/>\n</svg>\n";
    return svg.str();
}

struct Input {
    int line_number = 0;
    std::vector<std::string> words;  // of the current line, in lower case

    // Moves to the next line that is not blank; false at the end of input.
    bool next_line() {
        words.clear();
        for (std::string line; words.empty() && std::getline(std::cin, line);) {
            if (++line_number == 1 && line.find("\xEF\xBB\xBF") == 0) line.erase(0, 3);  // BOM
            for (char& c : line) c = char(std::tolower(static_cast<unsigned char>(c)));
            std::istringstream stream(line);
            for (std::string word; stream >> word;) words.push_back(word);
        }
        return !words.empty();
    }

    void require(bool holds, const char* fault) const {
        if (holds) return;
        std::cerr << "line " << line_number << ": " << fault << '\n';
        std::exit(1);
    }
};

Query parse(const Input& input) {
    const std::vector<std::string>& words = input.words;
    int n = 0;
    const bool digits = words[0].find_first_not_of("0123456789") == std::string::npos;
    input.require(digits && std::istringstream(words[0]) >> n && 1 <= n && n <= MAX_N,
                  "N must be a whole number from 1 to 1000000000");

    const auto has = [&](const char* word) {
        return std::find(words.begin(), words.end(), word) != words.end();
    };
    const Query query = {n, has("left"), has("draw"), has("svg")};
    const bool picture = query.draw || query.svg;
    input.require(words.size() == 1U + query.left + picture,
                  "N may be followed only by left, and by one of draw and svg");
    input.require(!picture || n <= MAX_PICTURE_N, "pictures go up to N = 100");
    return query;
}

int main() {
    for (Input input; input.next_line();) {
        if (input.words.size() == 1 && input.words[0] == "*") break;
        const Query query = parse(input);
        std::cout << (query.svg ? svg_picture(walk(query)) : summary(query));
        if (query.draw) std::cout << text_picture(walk(query));
        std::cout.flush();
    }
}
