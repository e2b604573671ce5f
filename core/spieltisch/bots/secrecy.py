"""Whether a game can have secrets, and whether a view lacks any."""

from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from spieltisch.api.secret import Secret
from spieltisch.referee.masking import map_secrets


def holds_secret(state_type: Any) -> bool:
    """Whether a `Secret` stands anywhere in the type, however deep."""
    seen, waiting = [], [state_type]
    while waiting:
        if (kind := waiting.pop()) in seen:
            continue
        seen.append(kind)
        base = get_origin(kind) or kind
        waiting += get_args(kind)
        if not isinstance(base, type):
            waiting += [getattr(base, name) for name in ("__value__", "__supertype__") if hasattr(base, name)]
        elif issubclass(base, Secret):
            return True
        elif issubclass(base, msgspec.Struct | tuple | dict):
            waiting += get_type_hints(base).values()
    return False


def is_whole(view: Any) -> bool:
    """Whether nothing was withheld from the view, so that moves can be tried on it."""
    withheld = []

    def look(secret: Secret[Any]) -> Secret[Any]:
        if secret.known:
            map_secrets(secret.value, look)
        else:
            withheld.append(secret)
        return secret

    map_secrets(view, look)
    return not withheld
