"""What no stored case can check in the solution to the mouse puzzle."""

from xml.etree import ElementTree

import pytest

from testdata.mouse.reference import OPEN_PICTURE_ROUNDS, closed_path, walk

SVG = "{http://www.w3.org/2000/svg}"
GITHUB_PAGES = ("#ffffff", "#0d1117")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("0", "from 1 to 1000000000"),
        ("-3", "from 1 to 1000000000"),
        ("3x", "from 1 to 1000000000"),
        ("left 3", "from 1 to 1000000000"),
        ("* 3", "from 1 to 1000000000"),
        ("\ufeff3", "from 1 to 1000000000"),
        ("1000000001", "from 1 to 1000000000"),
        ("4294967299", "from 1 to 1000000000"),
        ("101 draw", "up to N = 100"),
        ("101 svg left", "up to N = 100"),
        ("3 right", "followed only by"),
        ("3 left left", "followed only by"),
        ("3 draw svg", "followed only by"),
    ],
)
def test_bad_line_is_named_and_earlier_answers_stay(solution, line, fault):
    printed, complaint = solution.refusal(f"4\n\n{line}\n4\n")
    assert printed == "4 NEVER dx=-2 dy=-2\n"
    assert complaint.startswith("line 3: ") and fault in complaint


def contrast(*colours):
    """As WCAG 2 defines it; 3 is its least for graphics."""

    def luminance(colour):
        shades = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shades)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("left", [False, True], ids=["right", "left"])
@pytest.mark.parametrize("n", [*range(1, 9), 99, 100])
def test_svg_shows_the_references_walk(solution, n, left):
    picture = ElementTree.fromstring(solution.answer(f"{n} svg {'left' * left}"))
    rounds, ring = picture.findall(f"{SVG}polyline"), picture.find(f"{SVG}circle[@id='start']")
    drawn = [[tuple(map(int, p.split(","))) for p in r.get("points").split()] for r in rounds]
    path = closed_path(n, left) or walk(n, left, OPEN_PICTURE_ROUNDS)
    page = [(int(ring.get("cx")) + x, int(ring.get("cy")) - y) for x, y in path]
    steps = n * (n + 1) // 2
    assert drawn == [page[start : start + steps + 1] for start in range(0, len(page) - 1, steps)]

    box = list(map(float, picture.get("viewBox").split()))
    reach = float(ring.get("r")) + float(ring.get("stroke-width"))
    for along, least, size in zip(zip(*page, strict=True), box[:2], box[2:], strict=True):
        assert min(along) - least == pytest.approx(least + size - max(along), abs=0.01)
        assert reach < min(along) - least < max(box[2:]) / 10
    assert 0 < float(picture.get("stroke-width")) < 0.3  # so that neighbouring lines stay apart

    colours = [line.get("stroke") for line in rounds] + [ring.get("stroke")]
    assert len(set(colours)) == len(colours)
    assert all(contrast(colour, paper) >= 3 for colour in colours for paper in GITHUB_PAGES)
    dots = {f"url(#{m.get('id')})": m[0].get("fill") for m in picture.iter(f"{SVG}marker")}
    for line in rounds:
        assert {dots[line.get(f"marker-{at}")] for at in ("start", "mid", "end")} == {
            line.get("stroke")
        }


def test_stress_finds_a_planted_bug(solution):
    assert len(solution.stress_with_bug("const long long n =", "const int n =")) == 1
