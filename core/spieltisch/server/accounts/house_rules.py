"""What operators decide while the server runs."""

from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.store import Transaction

OFF = "off"


class HouseRules(Struct, frozen=True):
    guests: bool = True
    spectators: bool = True
    tournaments: bool = True
    """Anybody with a password may set one up. Otherwise only organisers may."""
    invitation: str = ""
    """The code that a newcomer must give."""
    imprint: str = ""
    privacy: str = ""


def load(tx: Transaction) -> HouseRules:
    return msgspec.convert(tx.house_rules.every(), HouseRules, strict=False)


def check_public(tx: Transaction) -> None:
    """A server that asks for an invitation shows nothing to those who have not signed in."""
    if load(tx).invitation:
        raise Refusal("no_hello", t("error.members_only"))


def set_rule(tx: Transaction, name: str, value: str) -> None:
    """Set one rule from typed words. `off` also takes a code or a link away."""
    name, switch = name.lower(), value.lower()
    if name in ("guests", "spectators", "tournaments") and switch in ("on", OFF):
        stored = "true" if switch == "on" else "false"
    elif name in ("invitation", "imprint", "privacy") and switch == OFF:
        stored = ""
    elif (name == "invitation" and 0 < len(value) <= 64) or (
        name in ("imprint", "privacy") and _is_link(value)
    ):
        stored = value
    else:
        usage = "guests|spectators|tournaments on|off, invitation CODE|off, imprint URL|off, privacy URL|off"
        raise Refusal("usage", t("error.house_rules", usage=usage), f"the house rules are: {usage}")
    tx.house_rules.put(name, stored)


def _is_link(value: str) -> bool:
    try:
        parts = urlsplit(value)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)
