"""What a client sends. Each request gets exactly one answer, which repeats its `id`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spieltisch.api.options import OptionValue

Name = Annotated[str, Meta(max_length=64)]
RequestId = int | Name | None


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: RequestId = None


class Hello(Request, frozen=True, tag="hello"):
    protocol: int
    nick: str | None = None
    token: Name | None = None
    wants: Literal["scene", "view"] = "scene"


class Ping(Request, frozen=True, tag="ping"):
    pass


class Games(Request, frozen=True, tag="games"):
    language: Name = "en"


class Texts(Request, frozen=True, tag="texts"):
    game: Name | None = None
    language: Name = "en"


class Preview(Request, frozen=True, tag="preview"):
    game: Name


class Peek(Request, frozen=True, tag="peek"):
    table: Name


class Rename(Request, frozen=True, tag="rename"):
    nick: str


class Open(Request, frozen=True, tag="open"):
    game: Name
    options: dict[Name, OptionValue] = {}


class Sit(Request, frozen=True, tag="sit"):
    table: Name


class Watch(Request, frozen=True, tag="watch"):
    table: Name


class Leave(Request, frozen=True, tag="leave"):
    table: Name


class AddBot(Request, frozen=True, tag="add_bot"):
    table: Name
    level: Name = "random"


class RemoveBot(Request, frozen=True, tag="remove_bot"):
    table: Name
    seat: int


class Start(Request, frozen=True, tag="start"):
    table: Name


class Play(Request, frozen=True, tag="move"):
    table: Name
    prompt: int
    move: str


REQUESTS: dict[object, type[Request]] = {
    kind.__struct_config__.tag: kind for kind in Request.__subclasses__()
}
