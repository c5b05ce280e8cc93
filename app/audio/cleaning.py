"""Checking a sound file, and writing a copy with nothing in it but the sound. It blocks, so it runs in a thread."""

import struct
from typing import IO, BinaryIO, cast

from tinytag import TinyTag, TinyTagException

from app.audio import flac, id3, m4a, mp3, ogg, wav
from app.audio.recording import MAX_HOURS, Broken, CutOff, Format, OddCodec, Pieces, Recording, Unplayable, Video
from app.gil import yielding_the_gil
from app.i18n import _

# Low-complexity AAC, and the two versions of high-efficiency AAC.
_AAC = {f'audio/mp4; codecs="mp4a.40.{profile}"' for profile in (2, 5, 29)}
_OTHERS = {
    b"FORM": "AIFF",
    b"0&\xb2u": "Windows Media",
    b"MThd": "MIDI",
    b"caff": "CAF",
    b"#!AM": "AMR",
    b"MAC ": "Monkey’s Audio",
    b"wvpk": "WavPack",
    b"RF64": "WAV (RF64)",
}
_MATROSKA = b"\x1aE\xdf\xa3"
_SAMPLE_RATES, _MAX_CHANNELS = range(8_000, 192_001), 8


def clean(data: bytes, copy: IO[bytes]) -> Recording:
    """Writes the sound to `copy`, an empty file, and rewinds it. Raises `Unplayable`."""
    try:
        kind, pieces, seconds = _stripped(data)
    except (struct.error, IndexError) as error:
        raise CutOff from error
    except ValueError as error:
        raise Broken from error
    size = sum(copy.write(piece) for piece in yielding_the_gil(pieces))
    stated = _stated_seconds(copy, kind)
    milliseconds = round(1_000 * (seconds or stated))
    if milliseconds <= 0:
        raise Unplayable(_("That sound is empty, or does not state its length. Save it again."))
    if milliseconds > MAX_HOURS * 3_600_000:
        raise Unplayable(_("A sound can be at most {hours} hours long.", hours=MAX_HOURS))
    copy.seek(0)
    return Recording(kind, milliseconds, size)


def _stripped(data: bytes) -> tuple[Format, Pieces, float | None]:
    """The format is told by the bytes, whatever the file is called."""
    start = id3.after_tag(data, 0)
    head = data[start : start + 12]
    if head.startswith(b"fLaC"):
        return "flac", flac.stripped(data, start), None
    if head.startswith(b"OggS"):
        return "ogg", ogg.stripped(data[start:]), None
    if head.startswith(b"RIFF") and head.endswith(b"WAVE"):
        return "wav", wav.stripped(data[start:]), None
    if head.startswith(b"ftyp", 4):
        return "m4a", *m4a.stripped(data[start:])
    if head.startswith(_MATROSKA):
        raise Unplayable(_("That file is WebM or Matroska, a format for video. Save its sound alone, as MP3."))
    if head.endswith(b"AVI ") or head.startswith((b"FLV\x01", b"\0\0\x01\xba")):
        raise Video
    if head[:4] in _OTHERS:
        raise OddCodec(_OTHERS[head[:4]])
    return "mp3", *mp3.stripped(data, start)


def _stated_seconds(file: IO[bytes], kind: Format) -> float:
    """Also checks the codec, the sample rate and the channels."""
    file.seek(0)
    try:
        found = TinyTag.get(file_obj=cast(BinaryIO, file), tags=False)
    except TinyTagException as error:
        raise Broken from error
    if kind == "m4a" and found.mime_type not in _AAC:
        codec = (found.mime_type or "").partition('"')[2].rstrip('"')
        raise OddCodec(f"M4A ({codec})") if codec else Broken
    if not found.samplerate or not found.channels:
        raise Broken
    # An M4A file has no room for a rate over 65,535 where tinytag looks.
    if kind != "m4a" and found.samplerate not in _SAMPLE_RATES:
        raise OddCodec(_("{format} ({rate:,} Hz)", format=kind.upper(), rate=found.samplerate))
    if found.channels > _MAX_CHANNELS:
        raise Unplayable(_("A sound can have at most {limit} channels.", limit=_MAX_CHANNELS))
    return found.duration or 0
