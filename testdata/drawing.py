"""What the three figures.py scripts share. Lengths are in cells, and y grows downwards."""

from collections.abc import Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Middle tones, which show on a light page and on a dark one.
GREY = "#7d8590"
BLUE, ORANGE, GREEN, PINK = "#2f81f7", "#d9730d", "#2da44e", "#d6409f"


def tag(name: str, content: str = "", **attributes: str | float) -> str:
    words = [
        f"{key.replace('_', '-')}='{value if isinstance(value, str) else round(value, 3)}'"
        for key, value in attributes.items()
    ]
    opening = " ".join([name, *words])
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def label(x: float, y: float, text: str, size: float, colour: str = GREY) -> str:
    """Text centred on a point. Renderers mishandle tiny fonts, so it is scaled down instead."""
    placement = f"translate({x:g} {y + 0.35 * size:g}) scale({size / 16:g})"
    return tag("text", text, transform=placement, fill=colour)


def square(x: float, y: float, colour: str) -> str:
    return tag("rect", x=x, y=y, width=1, height=1, fill=colour)


def grid(width: int, height: int) -> str:
    lines = [f"M{x} 0v{height}" for x in range(width + 1)]
    lines += [f"M0 {y}h{width}" for y in range(height + 1)]
    return tag("path", d="".join(lines), stroke=GREY, stroke_width=0.05, stroke_opacity=0.6)


def placed(x: float, y: float, parts: Iterable[str]) -> str:
    return tag("g", "".join(parts), transform=f"translate({x:g} {y:g})")


def picture(width: float, height: float, cell_pixels: int, parts: Iterable[str]) -> str:
    frame: dict[str, str | float] = {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": width * cell_pixels,
        "height": height * cell_pixels,
        "viewBox": f"0 0 {width:g} {height:g}",
    }
    body = "\n".join(["", *parts, ""])
    font = {"font_family": "sans-serif", "font_size": "16", "text_anchor": "middle"}
    return tag("svg", body, **frame, **font) + "\n"


def folder_of(problem: str) -> Path:
    return ROOT / "problems" / problem / "figures"


def save(problem: str, pictures: Mapping[str, str]) -> None:
    folder = folder_of(problem)
    folder.mkdir(exist_ok=True)
    for name, content in pictures.items():
        (folder / name).write_text(content, encoding="utf-8")
    print(f"Drew {len(pictures)} pictures in {folder.relative_to(ROOT)}")
