"""Makes the handset's three fonts from the proportional, simplified Chinese Fusion Pixel fonts.

    python3 convert.py 8PX_FILE 10PX_FILE 12PX_FILE      (needs fonttools, brotli and pillow)

A .font file is a list of glyphs sorted by character, all in little-endian 16-bit words: the
character, its advance, then one word a row with the leftmost pixel in the lowest bit.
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


def wanted_characters() -> list[str]:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    chinese = {pair.decode("gb2312", "ignore") for pair in pairs}
    latin = {chr(code) for code in [*range(0x20, 0x7F), *range(0xA0, 0x180)]}
    return sorted((chinese | latin | set("–—•€™▲▶▼◀♥□")) - {""})


def glyph(character: str, face: ImageFont.FreeTypeFont, rows: int, baseline: int) -> bytes:
    picture = Image.new("1", (16, rows))
    # A tall accent would lose its top row, so such a letter sits lower instead.
    top = face.getbbox(character, anchor="ls", mode="1")[1]
    ImageDraw.Draw(picture).text((0, max(baseline, -top)), character, 1, face, anchor="ls")
    bits = [sum(1 << x for x in range(16) if picture.getpixel((x, y))) for y in range(rows)]
    return struct.pack(f"<{2 + rows}H", ord(character), round(face.getlength(character)), *bits)


def main(sources: list[str]) -> None:
    # A size that lacks a character borrows it from the next smaller one.
    faces: dict[str, ImageFont.FreeTypeFont] = {}
    for source, (name, size, rows, baseline) in zip(sources, FONTS, strict=True):
        face = ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)
        faces |= {chr(code): face for code in TTFont(source).getBestCmap()}
        glyphs = (glyph(c, faces[c], rows, baseline) for c in wanted_characters() if c in faces)
        Path(__file__).with_name(f"{name}.font").write_bytes(b"".join(glyphs))


if __name__ == "__main__":
    main(sys.argv[1:])
