"""Writes the cars and the small sprites, the logo and the icon."""

from canvas import Canvas, save, shade

TYRE, GLASS, GLINT, WHITE = 0x14141C, 0x203850, 0x70A8D0, 0xFFFFFF
RED, LAMP, AMBER, INK = 0xE82030, 0xFF5038, 0xFFC030, 0x201038
SUNSET = [0xFFF8C0, 0xFFE860, 0xFFC030, 0xFF9028, 0xFF6038, 0xF03860, 0xC82880]
LETTERS = {
    "S": ".#### ##... ##... .###. ...## ...## ####.",
    "U": "##.## ##.## ##.## ##.## ##.## ##.## .###.",
    "N": "####. ##.## ##.## ##.## ##.## ##.## ##.##",
    "C": ".#### ##... ##... ##... ##... ##... .####",
    "H": "##.## ##.## ##.## ##### ##.## ##.## ##.##",
    "A": ".###. ##.## ##.## ##### ##.## ##.## ##.##",
    "E": "##### ##... ##... ####. ##... ##... #####",
    "R": "####. ##.## ##.## ####. ##.## ##.## ##.##",
}


def player(turn: int) -> Canvas:
    """The farther a part is from the tail, the more a turn shifts it."""
    car = Canvas(36, 32)
    car.pair(1, 25, 7, 7, TYRE)
    car.taper(18 + turn, 16, 21, 14, 16, shade(RED, 75))
    car.taper(18 + turn, 10, 17, 8, 13, RED)
    car.rect(11 + turn, 10, 14, 1, shade(RED, 150))
    car.taper(18 + turn, 12, 17, 7.5, 10.5, GLASS)
    car.rect(12 + turn, 12, 5, 1, GLINT)
    car.rect(11 + turn, 13, 3, 1, GLINT)
    car.taper(18, 19, 22, 15, 17.5, RED)
    car.rect(1, 22, 34, 5, RED)
    car.rect(2 + turn // 2, 17, 32, 1, shade(RED, 160))
    car.rect(2 + turn // 2, 18, 32, 1, shade(RED, 55))
    car.rect(16 + turn, 10, 4, 2, WHITE)
    car.rect(16, 17, 4, 4, WHITE)
    car.rect(3, 21, 30, 4, TYRE)
    car.pair(4, 22, 7, 2, LAMP)
    car.pair(4, 22, 2, 2, AMBER)
    car.rect(2, 26, 32, 2, shade(RED, 60))
    car.rect(8, 28, 20, 2, TYRE)
    car.rect(15, 23, 6, 3, 0xE8E8D0)
    car.pair(11, 28, 2, 2, 0xB0B8C8)
    return car


def traffic(color: int, roof: int, is_lorry: bool = False) -> Canvas:
    car = Canvas(36, 32)
    car.rect(2, 29, 32, 3, 0x303038)
    car.pair(3, 25, 6, 7, TYRE)
    if is_lorry:
        car.rect(2, roof, 32, 26, shade(color, 75))
        car.pair(4, roof + 2, 13, 20, color)
        car.pair(4, 10, 13, 4, 0x2878D0)
    else:
        car.taper(18, roof, 19, 11, 15, color)
        car.rect(8, roof, 20, 1, shade(color, 150))
        car.taper(18, roof + 2, 17, 9.5, 12, GLASS)
        car.rect(10, roof + 3, 5, 1, GLINT)
        car.rect(2, 19, 32, 7, shade(color, 85))
        car.rect(3, 18, 30, 1, shade(color, 140))
    car.pair(3, 21, 6, 3, LAMP)
    car.rect(15, 22, 6, 3, WHITE)
    car.rect(2, 26, 32, 2, 0x9098A8)
    return car


def trimmings() -> list[Canvas]:
    cell, disc, cloud, banner = (Canvas(36, 32) for _ in range(4))
    for radius, color in ((16, 0x1050C0), (13, 0x40E0FF), (6, WHITE)):
        cell.fill(lambda x, y: abs(x - 18) + abs(y - 16) <= radius, color)
    disc.oval(18, 16, 18, 16, WHITE)
    for drop, color in ((2, 0xD0D8F0), (-2, WHITE)):
        for x, y, across, down in ((8, 22, 8, 7), (16, 15, 7, 13), (24, 19, 6, 10), (29, 24, 7, 5)):
            cloud.oval(x, y + drop, across, down, color)
    banner.rect(0, 0, 36, 6, AMBER)
    banner.rect(0, 1, 36, 4, WHITE)
    banner.fill(lambda x, y: 1 < y < 5 and (x // 2 + (y - 1) // 2) % 2 == 0, TYRE)
    return [cell, disc, cloud, banner]


def logo() -> Canvas:
    canvas = Canvas(114, 44)
    cells = [
        (left + (place * 6 + column) * width + (6 - row), top + row * height, width, height, SUNSET[row])
        for word, left, top, width, height in (("SUN", 19, 1, 4, 3), ("CHASER", 1, 26, 3, 2))
        for place, letter in enumerate(word)
        for row, marks in enumerate(LETTERS[letter].split())
        for column, mark in enumerate(marks)
        if mark == "#"
    ]
    for x, y, width, height, _ in cells:
        canvas.rect(x - 1, y - 1, width + 3, height + 4, INK)
    for cell in cells:
        canvas.rect(*cell)
    return canvas


def icon() -> Canvas:
    canvas = Canvas(32, 32)
    for band, color in enumerate((0x482078, 0x882880, 0xC82880, 0xF03860, 0xFF6038)):
        canvas.rect(0, band * 3, 32, 3, color)
    canvas.oval(16, 12, 8, 8, SUNSET[1])
    canvas.rect(0, 15, 32, 17, 0x281850)
    canvas.taper(16, 15, 32, 3, 21, WHITE)
    canvas.taper(16, 15, 32, 2, 18, 0x585068)
    canvas.pair(8, 27, 4, 3, TYRE)
    canvas.taper(16, 19, 23, 4, 7, RED)
    canvas.taper(16, 20, 23, 3, 5, GLASS)
    canvas.rect(8, 23, 16, 5, RED)
    canvas.pair(9, 24, 3, 2, AMBER)
    canvas.rect(14, 25, 4, 2, WHITE)
    return canvas


if __name__ == "__main__":
    cars = [traffic(0x3078E8, 10), traffic(0xF8C828, 11), traffic(0x30B878, 5), traffic(0xB068E0, 8)]
    save("sprites.png", [player(0), player(2), *cars, traffic(0xE8E8F0, 0, is_lorry=True), *trimmings()])
    save("logo.png", [logo()])
    save("icon.png", [icon()])
