"""Makes the handset's three fonts from the proportional, simplified Chinese Fusion Pixel fonts.

    python3 convert.py 8PX_FILE 10PX_FILE 12PX_FILE      (needs fonttools, brotli and pillow)

A .font file is a list of glyphs sorted by character, all in little-endian 16-bit words: the
character, its advance, then one word a row with the leftmost pixel in the lowest bit.

Glyphs are only ever added. Recordings hold digests of frames, so a glyph that a file already has is
kept, whatever the sources and the rasteriser would make of it today.
"""

import struct
import sys
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

# File name, pixel size, rows, and the rows above the baseline.
FONTS: list[tuple[str, int, int, int]] = [
    ("small", 8, 10, 8),
    ("half-large", 10, 12, 10),
    ("normal", 12, 14, 12),
]

# No size of Fusion Pixel has the characters of these two tables. These look like one that it has.
LOOKALIKES: dict[str, str] = {"\u00a0": " ", "\u00ad": "-", "ĸ": "к", "ˉ": "¯", "∶": ":"}

# For each pixel size: how many rows rise above the baseline, then the rows from the top.
DRAWINGS: dict[int, dict[str, tuple[int, str]]] = {
    8: {
        "Ŀ": (6, "#... #... #.#. #... #... ###."),
        "ŀ": (6, "##... .#... .#.#. .#... .#... .##.."),
        "ŉ": (6, "#..... #..... ..##.. ..#.#. ..#.#. ..#.#."),
        "Ŧ": (6, "#####. ..#... .###.. ..#... ..#... ..#..."),
        "ŧ": (6, ".#.. ###. .#.. ###. .#.. ..#."),
        "ſ": (6, "..#. .#.. ##.. .#.. .#.. .#.."),
        "ˇ": (6, ".#.#.... ..#....."),
        "€": (6, "..###. .#.... ####.. ####.. .#.... ..###."),
        "∪": (5, ".#....#. .#....#. .#....#. .#....#. .#....#. ..####.."),
        "≌": (6, ".##..##. #..#...# .#..###. ........ #######. ........ #######."),
        "≮": (6, "...#.... ...#.##. ..###... ##.#.... ..###... ...#.##. ...#...."),
        "≯": (6, "...#.... ##.#.... ..###... ...#.##. ..###... ##.#.... ...#...."),
    },
    10: {"€": (7, "..###. .#.... ####.. .#.... ####.. .#.... ..###.")},
    12: {"€": (9, "...###. ..#.... .#..... #####.. .#..... #####.. .#..... ..#.... ...###.")},
}


def wanted_characters() -> list[str]:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    chinese = {pair.decode("gb2312", "ignore") for pair in pairs}
    latin = {chr(code) for code in [*range(0x20, 0x7F), *range(0xA0, 0x180)]}
    return sorted((chinese | latin | set("–—•€™▲▶▼◀♥□")) - {""})


def rasterise(character: str, face: ImageFont.FreeTypeFont, rows: int, baseline: int) -> list[int]:
    picture = Image.new("1", (16, rows))
    # A tall accent would lose its top row, so such a letter sits lower instead.
    top = face.getbbox(character, anchor="ls", mode="1")[1]
    ImageDraw.Draw(picture).text((0, max(baseline, -top)), character, 1, face, anchor="ls")
    bits = [sum(1 << x for x in range(16) if picture.getpixel((x, y))) for y in range(rows)]
    return [round(face.getlength(character)), *bits]


def draw(ascent: int, drawing: str, rows: int, baseline: int) -> list[int]:
    lines = drawing.split()
    bits = [sum(1 << x for x, pixel in enumerate(line) if pixel == "#") for line in lines]
    return [len(lines[0]), *([0] * (baseline - ascent) + bits + [0] * rows)[:rows]]


def main(sources: list[str]) -> None:
    sizes: list[dict[str, ImageFont.FreeTypeFont]] = []
    for source, (_, size, _, _) in zip(sources, FONTS, strict=True):
        face = ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)
        sizes.append({chr(code): face for code in TTFont(source).getBestCmap()})
    # A size that lacks a character borrows it from the next smaller one. The smallest borrows its
    # Greek and Cyrillic from the next larger, whose letters fit its line.
    faces: dict[str, ImageFont.FreeTypeFont] = dict(sizes[1])
    drawings: dict[str, tuple[int, str]] = {}
    for own, (name, size, rows, baseline) in zip(sizes, FONTS):
        faces |= own
        drawings |= DRAWINGS[size]
        path = Path(__file__).with_name(f"{name}.font")
        layout = struct.Struct(f"<{2 + rows}H")
        glyphs = {chr(code): words for code, *words in layout.iter_unpack(path.read_bytes())}
        for character in set(wanted_characters()) - set(glyphs):
            if character in drawings:
                glyphs[character] = draw(*drawings[character], rows, baseline)
            else:
                model = LOOKALIKES.get(character, character)
                glyphs[character] = rasterise(model, faces[model], rows, baseline)
        path.write_bytes(b"".join(layout.pack(ord(c), *glyphs[c]) for c in sorted(glyphs)))


if __name__ == "__main__":
    main(sys.argv[1:])
