"""Writes the game's tunes and recordings into `resources`."""

import math
import random
import sys
import wave
from collections.abc import Callable
from pathlib import Path

GAME: Path = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(GAME.parent))

from media import Part, write_midi

FOLDER: Path = GAME / "resources"
RATE: int = 8000
MUSIC_BOX, MARIMBA, BASS, FLUTE, SQUARE = 10, 12, 33, 73, 80

# A root for the bass, and then three notes to break into a pattern.
CHORDS: dict[str, str] = {
    "C": "c3 g3 c4 e4",
    "Dm": "d3 a3 d4 f4",
    "D": "d3 a3 d4 f#4",
    "Em": "e2 g3 b3 e4",
    "F": "f2 a3 c4 f4",
    "G": "g2 g3 b3 d4",
    "Gm": "g2 g3 bb3 d4",
    "Am": "a2 a3 c4 e4",
    "A": "a2 a3 c#4 e4",
    "Bb": "bb2 f3 bb3 d4",
    "B": "b2 f#3 b3 d#4",
}

MEADOW: str = """
    e5:3 g5:1 r:2 e5:2 d5:2 c5:2 d5:2 e5:2 | c5:3 a4:1 r:2 c5:2 e5:6 r:2 |
    f5:3 a5:1 r:2 f5:2 e5:2 d5:2 c5:2 a4:2 | b4:2 d5:2 g5:4 f5:2 e5:2 d5:4 |
    e5:3 g5:1 r:2 e5:2 d5:2 c5:2 d5:2 e5:2 | a5:3 g5:1 r:2 e5:2 c5:6 r:2 |
    d5:2 f5:2 a5:2 f5:2 e5:2 d5:2 a4:2 b4:2 | c5:4 g4:2 c5:6 r:4 |
    a5:6 g5:2 f5:4 c5:4 | g5:6 f5:2 d5:4 b4:4 | e5:2 g5:2 b5:4 g5:2 e5:2 b4:4 | c5:2 e5:2 a5:8 r:4 |
    a5:3 a5:1 r:2 g5:2 f5:2 e5:2 f5:4 | d5:3 d5:1 r:2 e5:2 f5:2 a5:2 f5:4 |
    g5:4 d5:2 g5:2 b5:4 a5:4 | g5:2 r:2 f5:2 r:2 d5:2 b4:2 g4:2 d5:2
"""
FROST: str = """
    b5:4 g5:2 e5:2 f#5:2 g5:6 | e5:4 c5:2 e5:2 g5:6 r:2 | d5:4 g5:2 b5:2 a5:2 g5:6 | f#5:6 a5:2 d5:6 r:2 |
    b5:4 g5:2 e5:2 f#5:2 g5:2 b5:4 | c6:4 b5:2 g5:2 e5:6 r:2 | a5:4 e5:2 c5:2 e5:2 a5:2 g5:4 | f#5:8 d#5:4 r:4 |
    g5:2 e5:2 g5:2 c6:10 | a5:2 f#5:2 a5:2 d6:10 | b5:4 d6:4 b5:2 a5:2 g5:4 | e5:12 r:4 |
    c5:2 e5:2 a5:4 b5:2 c6:6 | g5:4 e5:4 c6:4 g5:4 | f#5:4 b5:4 a5:2 f#5:2 d#5:4 | e5:12 r:4
"""
NIGHT: str = """
    d5:2 r:1 d5:1 f5:2 a5:2 g5:2 f5:2 e5:2 f5:2 | d5:2 r:2 a4:2 r:2 d5:4 r:4 |
    d5:2 r:1 d5:1 f5:2 bb5:2 a5:2 g5:2 f5:2 d5:2 | e5:4 c#5:4 a4:4 r:4 |
    d5:2 r:1 d5:1 f5:2 a5:2 g5:2 f5:2 e5:2 f5:2 | g5:2 r:2 e5:2 r:2 c6:4 g5:4 |
    bb5:3 a5:3 g5:2 f5:3 e5:3 d5:2 | c#5:4 e5:4 a5:4 r:4 |
    bb5:6 a5:2 g5:4 d5:4 | a5:6 g5:2 f5:4 d5:4 | g5:3 bb5:3 d6:2 bb5:4 g5:4 | a5:8 e5:4 r:4 |
    f5:3 g5:3 a5:2 bb5:4 f5:4 | e5:3 f5:3 g5:2 c6:4 g5:4 | a5:2 g5:2 f5:2 e5:2 c#5:4 e5:4 | d5:8 r:8
"""


def tune(name: str, tempo: int, lead: Part, chords: str, bass: str, pattern: str, drums: str) -> None:
    """`bass`, `pattern` and `drums` are one bar each. `{0}` to `{3}` stand for the notes of its chord."""

    def every_bar(bar: str) -> str:
        return " ".join(bar.format(*CHORDS[chord].split()) for chord in chords.split())

    backing: list[Part] = [Part(BASS, every_bar(bass), 85), Part(MARIMBA, every_bar(pattern), 55)]
    write_midi(FOLDER / name, tempo, [lead, *backing, Part(None, every_bar(drums), 50)])


def record(name: str, seconds: float, level: Callable[[float], float]) -> None:
    """`level` is from -1 to 1 at each moment, and is faded out."""
    count: int = int(seconds * RATE)
    with wave.open(str(FOLDER / name), "wb") as file:
        file.setparams((1, 1, RATE, count, "NONE", ""))
        file.writeframes(bytes(round(128 + 120 * level(at / RATE) * (1 - at / count)) for at in range(count)))


def main() -> None:
    tune(
        "meadow.mid",
        132,
        Part(FLUTE, MEADOW),
        chords="C Am F G C Am Dm C F G Em Am F Dm G G",
        bass="{0}:4 r:2 {0}:2 {0}:4 r:4",
        pattern="r:2 {2}+{3}:6 r:2 {1}+{2}:6",
        drums="kick:4 hat:4 snare:4 hat:4",
    )
    tune(
        "frost.mid",
        108,
        Part(MUSIC_BOX, FROST),
        chords="Em C G D Em C Am B C D G Em Am C B Em",
        bass="{0}:10 {0}:6",
        pattern="{1}:2 {2}:2 {3}:4 {2}:4 {3}:4",
        drums="kick:8 hat:6 hat:2",
    )
    tune(
        "night.mid",
        144,
        Part(SQUARE, NIGHT, 75),
        chords="Dm Dm Bb A Dm C Gm A Gm Dm Gm A Bb C A Dm",
        bass="{0}:3 {0}:3 {0}:4 {0}:2 {0}:4",
        pattern="{3}:4 {1}:4 {2}:4 {1}:4",
        drums="kick:4 snare:2 kick:4 hat:2 snare:4",
    )
    fanfare: list[Part] = [Part(FLUTE, "g5 a5 c6:2 a5 c6 d6:2 e6:8"), Part(MARIMBA, "f4+a4:4 g4+b4:4 c4+g4+c5:8")]
    write_midi(FOLDER / "fanfare.mid", 140, fanfare)
    noise = random.Random(1)
    record("plop.wav", 0.12, lambda time: math.sin(math.tau * (220 + 3600 * time) * time))
    record("snuff.wav", 0.3, lambda time: (noise.uniform(-1, 1) + math.sin(math.tau * (420 - 560 * time) * time)) / 2)


if __name__ == "__main__":
    main()
