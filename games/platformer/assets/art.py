"""Writes the game's PNGs into `resources`."""

import math
import sys
from pathlib import Path

GAME: Path = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(GAME.parent))

from media import from_text, write_png
from pictures import CHARACTERS, FONT, SOIL, SPRITES, TILES, TURF

Rows = list[list[int]]

# For each look: three colours of turf and three of soil. Then five of sky, the sun and the stars,
# and two each for the clouds, the mountains and the trees.
LOOKS: list[list[int]] = [
    [0xC8F068, 0x70C040, 0x388838, 0xC08850, 0x986038, 0x603828]
    + [0x58A8F0, 0x78C0F8, 0xA0D8F8, 0xD0E8E8, 0xF8F0C8, 0xFFF8C0, 0x58A8F0]
    + [0xFFFFFF, 0xD0E8F8, 0x90B8D8, 0xC0D8E8, 0x68A8A0, 0x80BCA8],
    [0xFFFFFF, 0xE0F0FF, 0x98B8E8, 0x6880B8, 0x485890, 0x283060]
    + [0x584898, 0x8860A8, 0xC078B0, 0xF098A8, 0xFFC8A8, 0xFFE0C8, 0x9888C8]
    + [0xF8C8D0, 0xD898B8, 0xA888C0, 0xF0D8E8, 0x7870A8, 0x9890C0],
    [0x90F8D0, 0x38B8A0, 0x207078, 0x785890, 0x543C70, 0x302048]
    + [0x080820, 0x101438, 0x182050, 0x243068, 0x384080, 0xF0F0D0, 0xFFFFFF]
    + [0x384078, 0x283060, 0x202858, 0x404C88, 0x141838, 0x1C2448],
]

# The turf and soil come first, then the twinkle, as `art.rs` expects.
COLORS: dict[str, int | None] = {
    ".": None,
    **dict(zip("123456", LOOKS[0])),
    **{"x": 0xFFFFFF, "y": 0xFFE860, "z": 0xFFC030},
    **{"K": 0x1E1630, "W": 0xFFF6E0, "e": 0xE0C8A8, "Y": 0xFFD040, "O": 0xF08820},
    **{"R": 0xE83848, "r": 0xA02040, "w": 0xF0C080, "b": 0xC08048, "n": 0x784020},
    **{"C": 0xD0F0FF, "c": 0x88D0F0, "g": 0x8088B0, "G": 0x404060, "B": 0x48A0F8, "U": 0x2860C8},
    **{"P": 0xF878C8, "p": 0xB048A8},
}
LEGEND: str = "".join(COLORS)
SUN, STAR, CLOUD, CLOUD_SHADE, ROCK, SNOW, TREE, TREE_LIGHT = range(6, 14)
WIDTH: int = 120


def cut(strips: list[str], legend: str) -> list[Rows]:
    """The pictures that stand side by side in each strip."""
    frames: list[Rows] = []
    for strip in strips:
        lines: list[list[str]] = [line.split() for line in strip.strip().splitlines()]
        frames += [from_text(" ".join(frame), legend) for frame in zip(*lines, strict=True)]
    return frames


def side_by_side(frames: list[Rows]) -> Rows:
    return [sum(rows, []) for rows in zip(*frames, strict=True)]


def blank(width: int, height: int) -> Rows:
    return [[0] * width for _ in range(height)]


def stamp(onto: Rows, picture: Rows, left: int, top: int, scale: int = 1) -> None:
    for y in range(len(picture) * scale):
        for x in range(len(picture[0]) * scale):
            if color := picture[y // scale][x // scale]:
                onto[top + y][left + x] = color


def ground(bare: int) -> Rows:
    """The bits of `bare` are the top, right, bottom and left edges."""
    rows: Rows = from_text(SOIL, LEGEND)
    dark: int = LEGEND.index("6")
    if bare & 4:
        rows[9] = [dark] * 10
    for bit, x in ((2, 9), (8, 0)):
        for row in rows if bare & bit else []:
            row[x] = dark
    if bare & 1:
        stamp(rows, from_text(TURF, LEGEND), 0, 0)
    for corner, x, y in ((3, 9, 0), (9, 0, 0), (6, 9, 9), (12, 0, 9)):
        if bare & corner == corner:
            rows[y][x] = 0
    return rows


def sky() -> Rows:
    rows: Rows = [[min(5, 1 + (y + 3 * ((x + y) % 2)) // 26) for x in range(WIDTH)] for y in range(160)]
    for star in range(16):
        rows[12 + star * star * 3 % 11][star * 47 % WIDTH] = STAR
    for y in range(160):
        for x in range(WIDTH):
            if math.hypot(x - 92, y - 56) < 10.4:
                rows[y][x] = SUN
    return rows


def clouds() -> Rows:
    rows: Rows = blank(WIDTH, 32)
    for centre, base in ((22, 13), (80, 30)):
        for right, radius in ((-11, 5), (-3, 9), (7, 7), (14, 4)):
            for y in range(base - radius, base):
                for x in range(WIDTH):
                    if math.hypot(x - centre - right, y - base + 1) < radius - 0.4:
                        rows[y][x] = CLOUD_SHADE if y >= base - 2 else CLOUD
    return rows


def mountains() -> Rows:
    rows: Rows = blank(WIDTH, 96)
    for peak, top in ((68, 22), (100, 14), (30, 2)):
        for y in range(top, 96):
            reach: int = (y - top) * 9 // 10 + y // 5 % 2
            for right in range(-reach, reach + 1):
                is_snow: bool = y - top < 9 + abs(right % 6 - 3)
                rows[y][(peak + right) % WIDTH] = SNOW if is_snow else ROCK
    return rows


def forest() -> Rows:
    def hill(x: int) -> int:
        return round(22 + 5 * math.sin(x * math.tau / WIDTH))

    rows: Rows = [[TREE if y >= hill(x) else 0 for x in range(WIDTH)] for y in range(64)]
    for trunk, height in ((6, 14), (17, 20), (28, 15), (52, 18), (62, 12), (88, 16), (99, 13)):
        for down in range(height + 2):
            reach: int = down // 4 + down % 4 // 2
            for right in range(-reach, reach + 1):
                is_lit: bool = right > 0 and down < height - 2
                rows[hill(trunk) - height + down][(trunk + right) % WIDTH] = TREE_LIGHT if is_lit else TREE
    return rows


def shadowed(glyph: Rows) -> Rows:
    rows: Rows = blank(6, 7)
    stamp(rows, [[2 * dot for dot in row] for row in glyph], 1, 1)
    stamp(rows, glyph, 0, 0)
    return rows


def logo(glyphs: dict[str, Rows]) -> Rows:
    """The font, enlarged, coloured like a flame and outlined."""
    mask: Rows = blank(104, 48)
    for word, left, top, scale, pitch in (("LITTLE", 13, 2, 2, 13), ("WICK", 3, 19, 4, 25)):
        for place, letter in enumerate(word):
            for bold in (0, scale // 2):
                stamp(mask, glyphs[letter], left + place * pitch + bold, top, scale)
    rows: Rows = blank(104, 48)
    dots: list[tuple[int, int]] = [(x, y) for y in range(48) for x in range(104) if mask[y][x]]
    for x, y in dots:
        stamp(rows, [[LEGEND.index("K")] * 3] * 5, x - 1, y - 1)
    for x, y in dots:
        rows[y][x] = LEGEND.index("W" if y < 22 else "Y" if y + (x + y) % 2 * 2 < 35 else "O")
    return rows


def icon(hero: Rows) -> Rows:
    corners: set[tuple[int, int]] = {(0, 0), (0, 1), (1, 0)}
    rows: Rows = blank(32, 32)
    for y in range(32):
        for x in range(32):
            if (min(x, 31 - x), min(y, 31 - y)) not in corners:
                mark: str = "2" if y > 28 else "1" if y == 28 else "B" if math.hypot(x - 15.5, y - 9) < 12 else "U"
                rows[y][x] = LEGEND.index(mark)
    stamp(rows, hero, 4, 0, 2)
    return rows


def main() -> None:
    folder: Path = GAME / "resources"
    palette: list[int | None] = list(COLORS.values())
    sprites: list[Rows] = cut(SPRITES, LEGEND)
    glyphs: list[Rows] = cut(FONT, ".#")
    swatches: list[int] = sum(LOOKS, [])
    write_png(folder / "tiles.png", side_by_side([ground(bare) for bare in range(16)] + cut(TILES, LEGEND)), palette)
    write_png(folder / "sprites.png", side_by_side(sprites), palette)
    write_png(folder / "backdrop.png", sky() + clouds() + mountains() + forest(), [None, *LOOKS[0][6:]])
    write_png(folder / "looks.png", [list(range(len(swatches)))], swatches)
    write_png(folder / "font.png", side_by_side([shadowed(glyph) for glyph in glyphs]), [None, 0xFFFFFF, COLORS["K"]])
    write_png(folder / "logo.png", logo(dict(zip(CHARACTERS, glyphs, strict=True))), palette)
    write_png(folder / "icon.png", icon(sprites[0]), palette)


if __name__ == "__main__":
    main()
