"""Writes the roadside props, as seen on the left of the road, and the skylines."""

from collections.abc import Callable
from math import cos, radians, sin, tau

from canvas import Canvas, save, shade

BARK, LEAF, SNOW, STEEL = 0x805030, 0x28983C, 0xF0F8FF, 0x8890A8
# The game swaps these four for each stage's own.
DARK, LIGHT, HIGHLIGHT, FOOTHILL = 0x404060, 0x707090, 0xFFFFFF, 0x306040


def palm() -> Canvas:
    tree = Canvas(32, 48)
    for y in range(11, 48):
        tree.rect(12 + ((48 - y) / 18) ** 2, y, 3, 1, shade(BARK, 125 if y % 3 else 90))
    for color, drop in ((shade(LEAF, 60), 1), (shade(LEAF, 110), 0)):
        for degrees in (-15, 20, 55, 115, 155, 195):
            for step in range(15):
                x = 17 + step * cos(radians(degrees))
                y = 10 - step * sin(radians(degrees)) + step * step / 24
                tree.oval(x, y + drop, 1.9 - step / 14, 1.9 - step / 14, color)
    tree.oval(17, 13, 2, 1.5, shade(BARK, 60))
    return tree


def pine(dark: int, light: int) -> Canvas:
    tree = Canvas(32, 48)
    tree.rect(14, 38, 4, 10, shade(BARK, 80))
    for top, half in ((26, 14), (17, 11), (8, 8), (0, 5)):
        tree.taper(16, top, top + 10 + half / 2.5, half / 5, half, dark)
        tree.taper(17, top, top + 7 + half / 2.5, half / 7, half * 0.6, light)
    return tree


def cactus() -> Canvas:
    plant = Canvas(32, 48)
    for left, top, width, height in ((13, 5, 7, 43), (4, 15, 5, 15), (6, 27, 8, 5), (24, 10, 5, 14), (19, 21, 8, 5)):
        plant.oval(left + width / 2, top, width / 2, 2, 0x307838)
        plant.rect(left, top, width, height, 0x307838)
    for left, top, height in ((17, 5, 43), (6, 15, 12), (26, 10, 12)):
        plant.rect(left, top, 2, height, 0x70A848)
    return plant


def rock() -> Canvas:
    stone = Canvas(32, 48)
    for centre, top, half in ((13, 14, 6), (22, 32, 4)):
        stone.taper(centre, top, 48, half, half + 6, 0x883828)
        stone.taper(centre + 3, top, 48, half - 3, half + 1, 0xC86840)
    for y in (20, 27, 38):
        stone.rect(8, y, 11, 1, 0x702820)
    return stone


def lamp() -> Canvas:
    post = Canvas(32, 48)
    post.rect(15, 3, 2, 45, STEEL)
    post.rect(14, 42, 4, 6, shade(STEEL, 70))
    post.rect(16, 2, 13, 1, STEEL)
    post.oval(27, 4.5, 4.5, 2, 0xFFD868)
    post.oval(27, 4.5, 3, 1, 0xFFFFFF)
    post.rect(10, 12, 5, 10, 0x30E8FF)
    return post


def tower() -> Canvas:
    block = Canvas(32, 48)
    block.rect(4, 3, 24, 45, 0x181838)
    block.rect(22, 3, 6, 45, 0x282858)
    block.rect(4, 2, 24, 1, 0xFF30A0)
    for floor in range(9):
        for room in range(5):
            if (floor * 7 + room * room * 3) % 5 < 3:
                block.rect(6 + room * 4, 6 + floor * 4, 2, 2, 0xFFE080 if (floor + room) % 4 else 0x60E8FF)
    return block


def leafy(color: int, middle: int) -> Canvas:
    tree = Canvas(32, 48)
    tree.taper(16, middle, 48, 1, 2.5, shade(BARK, 70))
    for percent, lift, radius in ((70, 0, 7.5), (100, 1.5, 6), (140, 3.5, 3)):
        for x, y in ((8, 3), (23, 3), (16, 5), (11, -5), (20, -6)):
            tree.oval(x + lift / 2, middle + y - lift, radius, radius, shade(color, percent))
    return tree


def chevron() -> Canvas:
    sign = Canvas(32, 48)
    sign.pair(7, 34, 2, 14, STEEL)
    sign.rect(2, 14, 28, 22, 0x181820)
    sign.fill(lambda x, y: 16 < y < 34 and 0 < x + abs(y - 25) - 16 < 9, 0xFFD820)
    return sign


def waves(x: float, *terms: tuple[int, float]) -> float:
    """Sums triangle waves, each a count across the strip and a height, so that the ends meet."""
    return sum(height * abs((x * count / 240 + count * 0.37) % 1 * 2 - 1) for count, height in terms)


def ridge(strip: Canvas, height: Callable[[float], float], color: int) -> None:
    strip.fill(lambda x, y: 36 - y < height(x), color)


def skylines() -> list[Canvas]:
    peaks, mesas, city, islands, foothills = (Canvas(240, 36) for _ in range(5))

    def peak(x: float) -> float:
        return 5 + waves(x, (5, 17), (3, 9), (13, 5))

    ridge(peaks, peak, DARK)
    peaks.fill(lambda x, y: 36 - y < peak(x) and peak(x + y / 5 - 3) < peak(x + y / 5 - 5), LIGHT)
    peaks.fill(lambda x, y: 21 + waves(x, (37, 4)) < 36 - y < peak(x), HIGHLIGHT)

    for centre, top, half in ((22, 12, 13), (60, 20, 7), (104, 8, 4), (120, 16, 12), (178, 13, 17), (218, 19, 4)):
        mesas.taper(centre, top + 8, 36, half + 1, half + 16, DARK)
        mesas.taper(centre, top, top + 9, half, half + 1, DARK)
        mesas.rect(centre + half - 3, top, 3, 8, HIGHLIGHT)
        mesas.rect(centre - half, top + 4, 2 * half - 3, 1, LIGHT)

    for number in range(20):
        city.rect(number * 12 + 5, 6 + number * 7 % 13, 7, 36, LIGHT)
    for number in range(16):
        left, top = number * 15, 4 + number * number * 11 % 21
        city.rect(left, top, 10, 36, DARK)
        for window in range(30):
            if (window * window + number) % 7 < 3:
                city.rect(left + 2 + window % 3 * 3, top + 2 + window // 3 * 3, 1, 1, HIGHLIGHT)

    ridge(islands, lambda x: 3 + waves(x, (3, 18), (7, 5)), LIGHT)
    ridge(islands, lambda x: 8 + 7 * sin(x * tau / 120) + 3 * sin(x * tau / 40), DARK)
    islands.rect(0, 25, 240, 11, HIGHLIGHT)

    ridge(foothills, lambda x: 4 + 2 * sin(x * tau / 80) + 1.5 * sin(x * tau / 30), FOOTHILL)
    return [peaks, mesas, city, islands, foothills]


if __name__ == "__main__":
    trees = [palm(), pine(0x145030, 0x288040), cactus(), rock(), lamp(), tower(), pine(0x184050, SNOW)]
    save("props.png", [*trees, leafy(0xF890B8, 18), leafy(LEAF, 38), chevron()])
    save("skyline.png", skylines(), [DARK, LIGHT, HIGHLIGHT, FOOTHILL])
