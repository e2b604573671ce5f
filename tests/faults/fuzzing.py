"""Seeded damage to sound input, and the bounds within which it must be dealt with."""

import copy
import os
import random
import resource
import signal
import sys
from collections import Counter
from contextlib import contextmanager

import psutil

from spieltisch import SpieltischError

SEED = os.environ.get("FUZZ_SEED", "1")
TIMES = int(os.environ.get("FUZZ_TIMES", "1"))

WORDS = [
    "", " ", "0", "-1", "1e999", "NaN", "9" * 30, "9" * 5000, "²", "٣", "=", "a=", "=b", "a=b=c", "/",
    "'; --", '"', "{0}", "{x.y}", "%s", "%00", "\0", "\x1b[2J", "\r\n", "\u202e", "\u200b", "e\u0301" * 40,
    "../..", "İ", "ß", "🂡", "\U0010ffff", "x" * 65, "x" * 400,
]  # fmt: skip
NUMBERS = [0, 1, -1, 2, 9, 255, 1000, 10**6, 2**31, 2**53, 2**63 - 1, 2**64 - 1, -(2**63), 0.5, 1e308]
SHAPES = [None, True, False, [], {}, [[]], [None], [[0, 0]], {"": {}}, {"secret": 1, "to": 2}, [0] * 200]
BYTES = [
    b"\0", b"\xff", b"\x80", b"\xc1", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"\xff\xfe", b"\r", b"\n",
    b"\xdd\xff\xff\xff\xff", b"\xdf\xff\xff\xff\xff", b"\xdb\x7f\xff\xff\xff", b"\x91" * 600, b"[" * 2000,
    b"\\ud800", b"\\u0000", b"&#0;", b"<", b",", b";", b":", b"\t", b"\r\n\r\n",
    *(word.encode() for word in WORDS),
]  # fmt: skip


def cases(name, count):
    """A random stream for each case, so that one can be run again alone."""
    return ((label := f"{SEED}/{name}/{number}", random.Random(label)) for number in range(count * TIMES))


def mangle(rng, data):
    """Bytes with up to four faults."""
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randint(0, len(data))
        span = slice(start, start + rng.choice((1, 1, 2, 8, 100)))
        match rng.randrange(6):
            case 0:
                data[span] = bytes(byte ^ 1 << rng.randrange(8) for byte in data[span])
            case 1:
                data[span] = rng.choice(BYTES)
            case 2:
                data[start:start] = rng.choice(BYTES)
            case 3:
                data[span] *= rng.choice((0, 0, 2, 300))
            case 4:
                data[start:start] = data[rng.randint(0, len(data)) :][:40]
            case 5:
                del data[start:]
    return bytes(data)


def mistype(rng, text):
    """Text with up to four faults."""
    return mangle(rng, text.encode()).decode(errors="replace")


def distort(rng, value):
    """A copy of plain data in which one value, at any depth, is another."""
    if value and isinstance(value, list | dict) and rng.random() < 0.85:
        value = copy.copy(value)
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del value[key]
        else:
            value[key] = distort(rng, value[key])
        return value
    # Most keep their type, or the first check of types would catch nearly all.
    match value if rng.random() < 0.7 else None:
        case bool():
            return not value
        case int() | float():
            return rng.choice([*NUMBERS, value // 2, value ^ 1 if isinstance(value, int) else -value])
        case str():
            return rng.choice([rng.choice(WORDS), mistype(rng, value)])
        case bytes():
            return rng.choice([rng.randbytes(len(value)), bytes(len(value)), mangle(rng, value)])
        case list():
            return rng.choice([value[::-1], value * 2, value * 20, value[:1], []])
    return rng.choice(rng.choice((WORDS, NUMBERS, SHAPES)))


def fuzz(name, count, attempt):
    """`attempt(rng)` damages an input and has it read. It must return, or raise the product's error."""
    verdicts = Counter()
    for label, rng in cases(name, count):
        with bounded(label):
            try:
                attempt(rng)
                verdicts["taken"] += 1
            except SpieltischError:
                verdicts["refused"] += 1
    assert len(verdicts) == 2, f"the damage is too slight or too heavy: {verdicts}"


class Hang(BaseException):
    """No `except Exception` can swallow it."""


@contextmanager
def bounded(label, seconds=10, megabytes=500):
    """Seconds of this process's CPU, which other work on the machine does not use up."""

    def interrupt(*_):
        raise Hang

    handler = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    before = cap_memory(os.getpid(), megabytes)
    try:
        yield
    except BaseException as failure:
        failure.add_note(f"in case {label}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_DATA, before)


def cap_memory(pid, megabytes):
    """On Linux, the process can have only so much more than it has now. Returns its limit before."""
    before = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux":
        most = psutil.Process(pid).memory_info().data + megabytes * 10**6
        resource.prlimit(pid, resource.RLIMIT_DATA, (most, before[1]))
    return before
