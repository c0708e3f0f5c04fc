"""Writes the three tunes. Each is a melody over a list of chords, one to a bar."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from media import Part, write_midi

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
PIANO, BASS, SQUARE_LEAD, SAW_LEAD = 4, 38, 80, 81
# The root, and three notes above it.
CHORDS = {
    "A": "a c#4 e4 a4",
    "Am": "a c4 e4 a4",
    "Bm": "b b3 d4 f#4",
    "C": "c c4 e4 g4",
    "D": "d a3 d4 f#4",
    "Dm": "d a3 d4 f4",
    "E": "e b3 e4 g#4",
    "Em": "e b3 e4 g4",
    "F": "f a3 c4 f4",
    "F#m": "f# a3 c#4 f#4",
    "G": "g b3 d4 g4",
}
BEAT = "kick:2 hat:2 snare:2 hat:2 kick:2 kick:2 snare:2 hat:2 "
FILL = "kick:2 hat:2 snare:2 hat:2 snare snare tom:2 snare tom open:2 "

DAY = """
f#5:3 a5:3 f#5:2 e5:2 d5:4 r:2 | e5:3 a5:3 e5:2 c#5:6 r:2 | d5:3 f#5:3 b5:4 a5:2 f#5:2 d5:2 | g5:6 f#5:2 e5:4 d5:2 e5:2
f#5:3 a5:3 f#5:2 e5:2 d5:4 r:2 | e5:3 a5:3 b5:2 c#6:6 r:2 | b5:3 a5:3 g5:2 d5:4 g5:2 b5:2 | a5:12 r:4
b5:4 r:2 b5:2 a5:2 g5:2 a5:2 b5:2 | c#6:4 a5:4 e5:6 r:2 | a5:4 r:2 a5:2 f#5:2 e5:2 f#5:2 a5:2 | b5:4 f#5:4 d5:6 r:2
e5:3 f#5:3 g5:2 b5:6 g5:2 | d6:3 b5:3 g5:2 b5:6 d6:2 | c#6:6 b5:2 a5:4 e5:4 | a5:8 g5:2 f#5:2 e5:4
"""
NIGHT = """
a4:2 r:2 e5:4 d5:2 e5:2 c5:4 | a4:2 c5:2 f5:6 e5:2 c5:4 | g4:2 r:2 e5:4 d5:2 e5:2 g5:4 | d5:10 c5:2 b4:4
a4:2 r:2 e5:4 d5:2 e5:2 a5:4 | a5:3 g5:3 f5:2 c5:6 r:2 | d5:3 e5:3 f5:2 a5:4 f5:4 | e5:8 g#5:4 b5:4
c6:6 a5:2 f5:6 a5:2 | b5:6 g5:2 d5:6 g5:2 | g5:3 e5:3 b4:2 e5:4 g5:4 | a5:12 r:4
c6:6 a5:2 f5:4 a5:2 c6:2 | d6:6 a5:2 f5:6 r:2 | b5:3 g#5:3 e5:2 d5:4 b4:4 | e5:12 r:4
"""
TITLE = """
b4:4 d5:2 f#5:10 | e5:4 c#5:2 a4:10 | a4:4 c#5:2 e5:6 f#5:4 | d5:12 r:4
b4:4 e5:2 g5:10 | a5:4 e5:2 c#5:6 e5:4 | f#5:6 e5:2 d5:8 | r:8 f#4:4 a4:4
"""


def write_tune(name: str, tempo: int, lead: int, melody: str, chords: str) -> None:
    bass = harmony = ""
    for chord in chords.split():
        root, *notes = CHORDS[chord].split()
        bass += f"{root}2:3 {root}2:3 {root}3:2 {root}2:2 {root}2:2 {root}3:2 {root}2:2 "
        harmony += "r:2 {0}:4 {0}:2 r:2 {0}:6 ".format("+".join(notes))
    drums = (BEAT * 3 + FILL) * (len(chords.split()) // 4)
    parts = [Part(lead, melody, 92), Part(BASS, bass, 88), Part(PIANO, harmony, 52), Part(None, drums, 76)]
    write_midi(RESOURCES / name, tempo, parts)


if __name__ == "__main__":
    write_tune("day.mid", 148, SQUARE_LEAD, DAY, "D A Bm G D A G A G A F#m Bm Em G A A")
    write_tune("night.mid", 136, SAW_LEAD, NIGHT, "Am F C G Am F Dm E F G Em Am F Dm E E")
    write_tune("title.mid", 108, PIANO, TITLE, "G A F#m Bm Em A D D")
