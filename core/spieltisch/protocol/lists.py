"""What the server sends to a connection that follows a list, and to somebody who seeks an opponent."""

from spieltisch.protocol.lobby import RoomInfo
from spieltisch.protocol.replies import Data, Reply, TableInfo
from spieltisch.protocol.requests import Pace


class OwnTables(Reply, frozen=True, tag="my_tables"):
    tables: tuple[TableInfo, ...] = ()


class OwnTableChanged(Reply, frozen=True, tag="my_table"):
    table_id: str
    table: TableInfo | None = None
    """None once the person has no seat there."""


class TableList(Reply, frozen=True, tag="tables"):
    tables: tuple[TableInfo, ...] = ()


class RoomList(Reply, frozen=True, tag="rooms"):
    rooms: tuple[RoomInfo, ...] = ()


class SeekInfo(Data, frozen=True):
    game: str
    pace: Pace
    people: int = 0
    """How many seek this. It is not given with one's own seeks."""


class SeekList(Reply, frozen=True, tag="seeks"):
    seeks: tuple[SeekInfo, ...] = ()


class Seeking(Reply, frozen=True, tag="seeking"):
    seeks: tuple[SeekInfo, ...] = ()


class OpponentFound(Reply, frozen=True, tag="found"):
    table: str
    game: str
    seek: SeekInfo
