"""Writes the tank's music. A looping piece is a melody over a list of chords, one to a bar."""

import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "games"))
from media import Part, write_midi

MUSIC = REPOSITORY / "assets" / "tank" / "music"
PIANO, BELL, ORGAN, GUITAR, BASS, STRINGS, BRASS = 4, 9, 16, 27, 38, 48, 61
REED, FLUTE, SQUARE_LEAD, PAD, SITAR = 68, 73, 80, 89, 104
# Two notes for the bass, then three for the inner part.
CHORDS = {
    "A": "a2 e3 a3 c#4 e4",
    "Am": "a2 e3 a3 c4 e4",
    "B": "b2 f#3 b3 d#4 f#4",
    "Bb": "bb2 f3 bb3 d4 f4",
    "Bm": "b2 f#3 b3 d4 f#4",
    "C": "c3 g3 g3 c4 e4",
    "Cm": "c3 g3 g3 c4 eb4",
    "D": "d3 a3 a3 d4 f#4",
    "Db": "db3 ab3 ab3 db4 f4",
    "Dm": "d3 a3 a3 d4 f4",
    "E": "e2 b2 g#3 b3 e4",
    "Eb": "eb3 bb3 g3 bb3 eb4",
    "Em": "e2 b2 g3 b3 e4",
    "F": "f2 c3 a3 c4 f4",
    "F#": "f#2 c#3 a#3 c#4 f#4",
    "Fm": "f2 c3 ab3 c4 f4",
    "G": "g2 d3 g3 b3 d4",
    "Gm": "g2 d3 g3 bb3 d4",
    "Ab": "ab2 eb3 ab3 c4 eb4",
}

TITLE = """
a4:3 a4 c5:2 e5:2 d5:3 c5 b4:2 g4:2 | a4:3 a4 c5:2 f5:2 e5:6 r:2
f5:3 f5 e5:2 d5:2 e5:3 d5 c5:2 a4:2 | b4:2 d5:2 b4:2 g#4:2 a4:6 r:2
"""
TITLE_BASS = """
a2:4 e3:4 g2:4 d3:4 | f2:4 c3:4 e2:4 b2:4 | d3:4 a2:4 c3:4 a2:4 | e2:4 b2:4 a2:6 r:2
"""
TITLE_HORN = "e4:8 d4:8 | c4:8 g#3:8 | a3:8 c4:8 | e4:8 c4:6 r:2 "
TRIO = """
g5:6 e5:2 c5:3 d5 e5:2 g5:2 | g5:6 d5:2 b4:6 r:2 | a5:6 f5:2 c5:3 f5 g5:2 a5:2 | g5:3 f5 e5:2 d5:2 e5:6 r:2
f5:3 f5 a5:4 d6:4 a5:4 | c6:3 b5 a5:2 e5:2 a5:6 r:2 | a5:3 g5 f5:2 e5:2 f5:2 e5:2 d5:2 c5:2 | b4:4 e5:4 g#4:4 b4:2 r:2
"""
MEADOW = """
d5:2 g5:3 a5 b5:2 g5:4 d5:4 | e5:2 g5:3 e5 c5:2 e5:6 r:2 | d5:2 g5:3 a5 b5:2 d6:4 b5:4 | a5:3 g5 f#5:2 e5:2 d5:6 r:2
d5:2 g5:3 a5 b5:2 g5:4 d5:4 | e5:2 g5:3 a5 c6:2 e6:4 c6:4 | d6:3 c6 a5:2 f#5:2 d5:2 e5:2 f#5:2 a5:2 | g5:12 r:4
b5:6 g5:2 e5:4 g5:4 | f#5:6 d5:2 b4:6 r:2 | c5:2 e5:2 g5:2 c6:6 a5:4 | b5:3 a5 g5:2 a5:2 b5:6 r:2
c6:6 a5:2 e5:4 a5:4 | b5:6 g5:2 e5:6 r:2 | e5:2 a5:3 b5 c#6:2 a5:4 g5:4 | f#5:4 a5:4 d5:6 r:2
"""
DESERT = """
d5:6 eb5 f#5 g5:2 f#5:2 eb5:2 f#5:2 | d5:12 r:4 | g5:6 f#5 g5 bb5:2 a5:2 g5:2 eb5:2 | f#5:12 r:4
a5:3 bb5 a5:2 g5:2 bb5:4 d6:4 | c6:3 bb5 a5:2 g5:2 eb5:6 r:2 | g5:3 f#5 eb5:2 g5:2 eb5:2 d5:2 c5:2 eb5:2 | d5:12 r:4
d6:4 r:2 d6:2 c6 d6 c6:2 bb5:4 | a5:2 bb5:2 g5:10 r:2 | c6:4 r:2 c6:2 bb5 c6 bb5:2 g5:4 | a5:2 g5:2 f#5:10 r:2
g5:3 a5:3 bb5:2 g5:4 eb5:4 | eb5:3 f#5:3 g5:2 eb5:4 c5:4 | bb4:2 c5:2 d5:2 eb5:2 g5:4 f#5:2 eb5:2 | d5:12 r:4
"""
SNOW = """
f#5:4 b5:4 d6:3 c#6 b5:4 | b5:4 g5:4 d5:8 | f#5:4 a5:4 d6:3 e6 f#6:4 | e6:4 c#6:4 a5:8
g5:4 b5:4 e6:3 d6 b5:4 | d6:4 b5:4 f#5:8 | g5:2 a5:2 b5:2 d6:2 c#6:4 b5:4 | a#5:4 c#6:4 f#5:8
d6:2 b5:2 g5:2 b5:2 d6:4 g6:4 | e6:2 c#6:2 a5:2 c#6:2 e6:8 | f#6:3 e6 d6:4 a5:4 d6:4 | d6:3 c#6 b5:4 f#5:8
e6:4 b5:2 g5:2 e5:4 g5:4 | b5:4 d6:4 g5:4 b5:4 | c#6:4 a#5:2 f#5:2 e6:4 c#6:4 | b5:12 r:4
"""
CITY = """
r:2 c5:2 eb5 f5:2 g5:3 bb5:2 g5:4 | f#5 f5:2 eb5:3 c5:2 r:8 | r:2 c5:2 f5 g5:2 ab5:3 c6:2 ab5:4 | g5 f5:2 eb5:3 g5:2 r:8
r:2 c5:2 eb5 f5:2 g5:3 bb5:2 c6:4 | eb6:3 c6:3 ab5:2 eb5:6 r:2 | d5:3 f5:3 g5:2 b5:3 g5:3 f5:2 | eb5 d5:2 c5:9 r:4
c6:3 c6:3 bb5:2 ab5:4 eb5:4 | bb5:3 bb5:3 ab5:2 f5:6 r:2 | g5:3 bb5:3 eb6:2 d6:2 bb5:2 g5:4 | c6:10 r:2 g5:2 bb5:2
c6:3 c6:3 ab5:2 f5:4 ab5:4 | c6:3 c6:3 ab5:2 eb5:6 r:2 | d5:2 r d5:2 r f5:2 f#5:2 g5:6 | r:2 b5:2 g5 f5:2 d5:3 b4:4 r:2
"""
VOLCANO = """
e4:6 g4:2 b4:6 bb4:2 | a4:3 g4:3 e4:8 r:2 | f4:6 a4:2 c5:6 a4:2 | b4:12 r:4
e4:6 g4:2 b4:4 e5:4 | e5:3 d5:3 c5:2 g4:6 r:2 | a4:3 c5:3 f5:2 e5:4 c5:4 | d#5:8 b4:6 r:2
e5:6 c5:2 a4:4 e5:4 | g5:6 f#5:2 e5:6 r:2 | f5:6 c5:2 a4:4 f5:4 | g5:3 f5:3 e5:8 r:2
g5:3 e5:3 c5:2 g5:4 a5:4 | a5:3 f5:3 c5:2 a5:8 | b5:4 a5:2 f#5:2 d#5:4 c5:4 | b4:8 f#4:4 d#4:4
"""
BOSS = """
f5:2 r f5:2 r ab5:2 f5:2 c5:2 e5:2 f5:2 | b5:3 c6:5 ab5:2 g5:2 f5:4 | f5:2 r f5:2 r ab5:2 f5:2 db5:2 f5:2 ab5:2 | g5:3 e5:5 c5:6 r:2
f5:2 r f5:2 r ab5:2 f5:2 c5:2 e5:2 f5:2 | b5:3 c6:5 eb6:2 db6:2 c6:4 | db6:3 ab5:3 f5:2 db6:3 c6:3 bb5:2 | c6:12 r:4
db6:8 ab5:4 f5:4 | eb6:8 bb5:4 g5:4 | c6:3 bb5:3 ab5:2 eb5:4 ab5:4 | g5:6 e5:2 c5:6 r:2
db5:2 f5:2 ab5:2 db6:6 c6:2 db6:2 | eb5:2 g5:2 bb5:2 eb6:6 db6:2 eb6:2 | e6:3 e6:3 c6:2 g5:3 g5:3 e5:2 | c6:2 bb5:2 ab5:2 g5:2 e5:2 db5:2 c5:2 e5:2
"""
VICTORY = """
a4:3 a4 c#5:2 e5:2 f#5:3 e5 d5:2 f#5:2 | e5:2 g#5:2 a5:8 r:4 | f#5:3 f#5 a5:2 d6:2 c#6:3 b5 a5:2 e5:2 | f#5:2 a5:2 b5:8 r:4
a4:3 a4 c#5:2 e5:2 f#5:3 e5 d5:2 f#5:2 | e5:2 g#5:2 a5:4 c#6:6 r:2 | a5:3 a5 c6:4 b5:3 b5 d6:4 | c#6:16
"""
VICTORY_HORN = "e4:8 a4:8 | b4:4 c#5:8 r:4 | a4:8 c#5:8 | d5:4 g#4:8 r:4 | e4:8 a4:8 | b4:4 c#5:4 e5:6 r:2 | f5:8 g5:8 | e5+a5:16"
VICTORY_BASS = """
a2:4 e3:4 d3:4 f#3:4 | e3:4 a2:8 r:4 | d3:4 f#3:4 a2:4 c#3:4 | d3:4 e3:4 b2:4 e2:4
a2:4 e3:4 d3:4 f#3:4 | e3:4 a2:4 e3:4 a2:4 | f2:4 f3:4 g2:4 g3:4 | a2:16
"""
MARCH_BEAT = "kick:4 snare:3 snare kick:2 kick:2 snare:4 "
MARCH_FILL = "kick:4 snare:3 snare snare snare snare:2 tom:2 tom:2 "


def follow(chords: str, bar: str) -> str:
    """Repeats `bar` for each chord. In it, {0} to {4} are the chord's notes."""
    return " ".join(bar.format(*CHORDS[chord].split()) for chord in chords.split()) + " "


def write(name: str, tempo: int, lead: Part, inner: Part, bass: str, drums: str) -> None:
    write_midi(MUSIC / f"{name}.mid", tempo, [lead, inner, Part(BASS, bass, 66), Part(None, drums, 38)])


def write_loop(name: str, tempo: int, lead: Part, chords: str, inner: Part, bass: str, beat: str, fill: str) -> None:
    """`inner` and `bass` are one bar each, as `follow` takes it. The fill is every fourth bar's beat."""
    harmony = Part(inner.program, follow(chords, inner.notes), inner.velocity)
    drums = f"{beat} {beat} {beat} {fill} " * (len(chords.split()) // 4)
    write(name, tempo, lead, harmony, follow(chords, bass), drums)


def write_loops() -> None:
    trio = "C G F C Dm Am F E"
    write(
        "title", 120, Part(SQUARE_LEAD, TITLE * 2 + TRIO, 52),
        Part(BRASS, "r:64 " + TITLE_HORN + follow(trio, "r:2 {3}+{4}:3 {3}+{4} r:4 {2}+{3}:4 r:2"), 28),
        TITLE_BASS * 2 + follow(trio, "{0}:4 {1}:4 {0}:4 {1}:4"), (MARCH_BEAT * 3 + MARCH_FILL) * 4,
    )
    write_loop(
        "meadow", 126, Part(FLUTE, MEADOW, 62), "G C G D G C D G Em Bm C G Am Em A D",
        Part(GUITAR, "r:2 {3}+{4}:2 r:2 {2}:2 r:2 {3}+{4}:2 r:2 {2}:2", 24), "{0}:3 r {1}:3 r {0}:3 r {1}:3 r",
        "kick:4 snare:2 hat:2 kick:4 snare:2 hat:2", MARCH_FILL,
    )
    write_loop(
        "desert", 104, Part(REED, DESERT, 42), "D D Eb D Gm Cm Cm D Gm Gm Cm D Eb Cm Eb D",
        Part(SITAR, "r:2 {2}:2 {4}:2 {3}:4 {2}:2 {4}:2 {3}:2", 28), "{0}:6 {0}:2 {1}:4 {0}:4",
        "kick:2 hat:4 hat:2 tom:4 hat:2 hat:2", "kick:2 hat:4 hat:2 tom tom tom:2 hat hat tom:2",
    )
    write_loop(
        "snow", 100, Part(BELL, SNOW, 80), "Bm G D A Em Bm G F# G A D Bm Em G F# Bm",
        Part(PAD, "{2}+{3}+{4}:16", 18), "{0}:6 {1}:6 {0}:4",
        "kick:4 hat:2 hat hat hat:4 hat:2 hat:2", "kick:4 hat:2 hat hat kick:4 open:4",
    )
    write_loop(
        "city", 116, Part(ORGAN, CITY, 42), "Cm Cm Fm Cm Cm Ab G Cm Ab Bb Eb Cm Fm Ab G G",
        Part(PIANO, "r:4 {3}+{4}:2 r:4 {2}+{4}:3 r:3", 26), "{0}:2 r {0} r:2 {1}:2 {0}:2 r {2} r:2 {1}:2",
        "kick:2 hat:2 snare:3 kick hat:2 kick:2 snare:2 hat:2", "kick:2 hat:2 snare:3 kick:3 snare snare open:4",
    )
    write_loop(
        "volcano", 96, Part(BRASS, VOLCANO, 54), "Em Em F Em Em C F B Am Em F Em C F B B",
        Part(STRINGS, "{2}+{3}:6 {2}+{4}:10", 20), "{0}:2 {0} {0} {0}:2 {1}:2 {0}:2 {0}:2 {1}:2 {0}:2",
        "kick:3 kick:3 tom:2 snare:4 tom:2 tom:2", "kick:3 kick:3 tom:2 tom tom tom:2 crash:4",
    )
    write_loop(
        "boss", 160, Part(SQUARE_LEAD, BOSS, 44), "Fm Fm Db C Fm Fm Db C Db Eb Ab C Db Eb C C",
        Part(BRASS, "{2}+{4}:3 {2}+{4}:3 {3}:2 r:8", 28), "{0}:2 {0}:2 {2}:2 {0}:2 {0}:2 {2}:2 {1}:2 {0}:2",
        "kick:2 hat:2 snare:2 kick:2 kick:2 hat:2 snare:4", "kick:2 snare:2 snare snare tom:2 tom:2 snare:2 crash:4",
    )


def write_jingles() -> None:
    write(
        "cleared", 167, Part(SQUARE_LEAD, "g4 c5 e5 g5:2 f5 a5 c6:9", 60), Part(BRASS, "e4:3 c5:2 a4:2 e5+g5:9", 36),
        "c3:5 f3:2 c3:9", "snare snare snare kick:2 snare snare kick+crash:9",
    )
    write(
        "lost", 94, Part(REED, "a4 g4 f4:2 d4 e4 a3:6", 54), Part(STRINGS, "c4:2 a3:2 g#3:2 c3+e3:6", 30),
        "a2:2 f2:2 e2:2 a1:6", "tom:2 tom:2 tom tom kick:6",
    )
    write(
        "victory", 125, Part(SQUARE_LEAD, VICTORY, 58), Part(BRASS, VICTORY_HORN, 36),
        VICTORY_BASS, (MARCH_BEAT + MARCH_FILL) * 3 + MARCH_FILL + "kick+crash:16",
    )


if __name__ == "__main__":
    MUSIC.mkdir(exist_ok=True)
    write_loops()
    write_jingles()
