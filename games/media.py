"""Writes the games' indexed PNGs and MIDI files. Each game's `assets` folder has scripts that use it."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

TICKS_A_STEP = 24
STEPS_A_BEAT = 4
DRUM_CHANNEL = 9
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
DRUMS = {"kick": 36, "snare": 38, "hat": 42, "open": 46, "tom": 45, "crash": 49}


def from_text(text: str, legend: str) -> list[list[int]]:
    """Rows of palette indices, from lines of characters. A character's index is its place in `legend`."""
    return [[legend.index(mark) for mark in line] for line in text.split()]


def write_png(path: Path, rows: Sequence[Sequence[int]], palette: Sequence[int | None]) -> None:
    """A colour is 0xRRGGBB, or None where it is transparent. It takes as few bits a pixel as it can."""
    bits = next(bits for bits in (1, 2, 4, 8) if len(palette) <= 1 << bits)
    width = len(rows[0])
    pixels = b""
    for row in rows:
        assert len(row) == width and max(row) < len(palette), f"{path.name}: bad row {row}"
        digits = "".join(f"{index:0{bits}b}" for index in row)
        digits += "0" * (-len(digits) % 8)
        pixels += b"\0" + int(digits, 2).to_bytes(len(digits) // 8, "big")
    chunks: Mapping[bytes, bytes] = {
        b"IHDR": struct.pack(">IIBBBBB", width, len(rows), bits, 3, 0, 0, 0),
        b"PLTE": b"".join((color or 0).to_bytes(3, "big") for color in palette),
        b"tRNS": bytes(0 if color is None else 255 for color in palette),
        b"IDAT": zlib.compress(pixels, 9),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n"
    for kind, data in chunks.items():
        png += struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    path.write_bytes(png)


@dataclass
class Part:
    """`notes` are words such as `c4`, `f#3:2`, `bb4:4`, `c4+e4+g4:8`, `kick+hat`, or `r:2` for a rest.

    The number after the colon is a length in sixteenths, and is 1 if left out. A `|` is for the eye.
    `program` is General MIDI's, from 0, or None for drums.
    """

    program: int | None
    notes: str
    velocity: int = 100


def _key(name: str) -> int:
    if name in DRUMS:
        return DRUMS[name]
    accidental = name[1:-1].count("#") - name[1:-1].count("b")
    return 12 * (int(name[-1]) + 1) + SEMITONES[name[0]] + accidental


def _delay(ticks: int) -> bytes:
    groups = [ticks & 0x7F]
    while ticks := ticks >> 7:
        groups.insert(0, ticks & 0x7F | 0x80)
    return bytes(groups)


def _track(part: Part, channel: int) -> tuple[bytes, int]:
    """Answers the events, and how many steps they take."""
    events = bytes([0, 0xC0 | channel, part.program or 0])
    waited = steps = 0
    for word in part.notes.replace("|", " ").split():
        chord, _, length = word.partition(":")
        ticks = TICKS_A_STEP * int(length or 1)
        keys = [] if chord == "r" else [_key(name) for name in chord.split("+")]
        # A short gap keeps repeated notes apart.
        for velocity, hold in ((part.velocity, ticks - 4), (0, 4)):
            for key in keys:
                events += _delay(waited) + bytes([0x90 | channel, key, velocity])
                waited = 0
            waited += hold
        steps += int(length or 1)
    return events + _delay(waited) + b"\xff\x2f\0", steps


def write_midi(path: Path, beats_a_minute: int, parts: Sequence[Part]) -> None:
    """The parts must be of one length, so that the song repeats cleanly."""
    tracks = [_track(part, DRUM_CHANNEL if part.program is None else channel) for channel, part in enumerate(parts)]
    lengths = [steps for _, steps in tracks]
    assert len(set(lengths)) == 1, f"{path.name}: its parts take {lengths} steps"
    tempo = b"\0\xff\x51\x03" + (60_000_000 // beats_a_minute).to_bytes(3, "big")
    midi = b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), TICKS_A_STEP * STEPS_A_BEAT)
    for number, (events, _) in enumerate(tracks):
        events = tempo + events if number == 0 else events
        midi += b"MTrk" + struct.pack(">I", len(events)) + events
    path.write_bytes(midi)
