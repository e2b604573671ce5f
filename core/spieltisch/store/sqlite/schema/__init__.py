"""The migrations, a set for each subject. A released step is never changed: add another."""

from spieltisch.store.sqlite.schema import (
    bot_accounts,
    calls,
    leases,
    lobby,
    offers,
    packs,
    play,
    published,
    reviews,
    tournaments,
)

SCHEMAS = (
    play.migrations,
    lobby.migrations,
    packs.migrations,
    calls.migrations,
    tournaments.migrations,
    published.migrations,
    offers.migrations,
    bot_accounts.migrations,
    reviews.migrations,
    leases.migrations,
)
