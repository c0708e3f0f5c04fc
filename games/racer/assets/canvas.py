"""A grid of colours with a few shapes to paint on it. None is transparent."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from media import write_png

RESOURCES = Path(__file__).resolve().parents[1] / "resources"


def shade(color: int, percent: int) -> int:
    """Darker below 100, and lighter above."""
    channels = color.to_bytes(3, "big")
    if percent <= 100:
        return int.from_bytes(bytes(level * percent // 100 for level in channels), "big")
    return int.from_bytes(bytes(level + (255 - level) * (percent - 100) // 100 for level in channels), "big")


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.rows: list[list[int | None]] = [[None] * width for _ in range(height)]

    def fill(self, is_inside: Callable[[float, float], bool], color: int) -> None:
        for y, row in enumerate(self.rows):
            for x in range(len(row)):
                if is_inside(x + 0.5, y + 0.5):
                    row[x] = color

    def rect(self, left: float, top: float, width: float, height: float, color: int) -> None:
        self.fill(lambda x, y: left <= x < left + width and top <= y < top + height, color)

    def pair(self, left: float, top: float, width: float, height: float, color: int) -> None:
        """A rectangle and its mirror image."""
        self.rect(left, top, width, height, color)
        self.rect(len(self.rows[0]) - left - width, top, width, height, color)

    def oval(self, centre_x: float, centre_y: float, across: float, down: float, color: int) -> None:
        self.fill(lambda x, y: ((x - centre_x) / across) ** 2 + ((y - centre_y) / down) ** 2 <= 1, color)

    def taper(self, centre: float, top: float, bottom: float, top_half: float, bottom_half: float, color: int) -> None:
        """A trapezium, by its half widths."""
        slope = (bottom_half - top_half) / (bottom - top)
        self.fill(lambda x, y: top <= y < bottom and abs(x - centre) <= top_half + slope * (y - top), color)


def save(name: str, frames: Sequence[Canvas], colors: Sequence[int] = ()) -> None:
    """Stacks the frames. `colors` fixes the palette's order, for an image that the game recolours."""
    rows = [row for frame in frames for row in frame.rows]
    palette = list(dict.fromkeys([None, *colors, *(color for row in rows for color in row)]))
    write_png(RESOURCES / name, [[palette.index(color) for color in row] for row in rows], palette)
