"""Makes PostgreSQL take and give the same values as SQLite."""

import re

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader
from psycopg.types.numeric import Int8BinaryDumper, Int8Dumper

# PostgreSQL's text cannot hold a NUL. These stand-ins sort as the originals do.
_ESCAPES = {"\0": "\1\1", "\1": "\1\2"}
_ORIGINALS = {escape: original for original, escape in _ESCAPES.items()}


class _TextDumper(Dumper):
    oid = psycopg.postgres.types["text"].oid

    def dump(self, text: str) -> bytes:
        return re.sub("[\0\1]", lambda found: _ESCAPES[found[0]], text).encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return re.sub("\1[\1\2]", lambda found: _ORIGINALS[found[0]], str(data, "utf-8"))


class _FloatDumper(Dumper):
    """As a decimal with all its digits. From a double, a NUMERIC column would keep only 15."""

    oid = psycopg.postgres.types["numeric"].oid

    def dump(self, number: float) -> bytes:
        return float.__repr__(number).encode()


class _NumericLoader(Loader):
    """As in SQLite, a whole number of 64 bits is an int, and any other a float."""

    def load(self, data: Buffer) -> float:
        whole = re.fullmatch(rb"(-?\d+)(\.0*)?", data)
        return int(whole[1]) if whole and int(whole[1]).bit_length() < 64 else float(bytes(data))


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(str, _TextDumper)
ADAPTERS.register_dumper(float, _FloatDumper)
ADAPTERS.register_dumper(int, Int8Dumper)
ADAPTERS.register_dumper(int, Int8BinaryDumper)
ADAPTERS.register_loader("text", _TextLoader)
ADAPTERS.register_loader("numeric", _NumericLoader)
