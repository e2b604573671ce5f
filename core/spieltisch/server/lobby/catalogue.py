"""What clients learn about the installed games: their list, their texts and a picture of each."""

import logging
from collections.abc import Iterator, Mapping
from functools import cache

import trio
from markdown_it import MarkdownIt
from msgspec import Raw

from spieltisch.api.errors import Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.options import describe
from spieltisch.api.text import Text
from spieltisch.protocol import requests
from spieltisch.protocol.replies import GameInfo, GameTexts
from spieltisch.referee.masking import encode
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link
from spieltisch.server.lobby.preview import GamePreview, preview_of
from spieltisch.server.routing import answers
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.paces import has_races, is_seekable, paces_of
from spieltisch.texts import texts_of

log = logging.getLogger(__name__)

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Catalogue:
    """Each answer is made once, as anybody may ask for it as often as they like."""

    def __init__(
        self,
        registry: Registry,
        bots: BotPool,
        asset_urls: Mapping[str, dict[str, str]],
        has_relay: bool = False,
    ) -> None:
        self._registry = registry
        self._translations = registry.translations
        self._bots = bots
        self._has_relay = has_relay
        self._asset_urls = asset_urls
        self._games = cache(self._list_games)
        self._texts = cache(self._gather_texts)
        self._previews: dict[str, Raw | None] = {}
        self._previewing = trio.CapacityLimiter(1)

    @answers(requests.Games, before_hello=True)
    async def answer_games(self, link: Link, request: requests.Games) -> list[GameInfo]:
        link.language = request.language
        return self.games(request.language)

    @answers(requests.Texts, before_hello=True)
    async def answer_texts(self, link: Link, request: requests.Texts) -> GameTexts:
        return self.texts(request.game, request.language)

    @answers(requests.Preview, before_hello=True, encoded=GamePreview)
    async def answer_preview(self, link: Link, request: requests.Preview) -> Raw:
        return await self.preview(request.game)

    def games(self, language: str) -> list[GameInfo]:
        return self._games(self._translations.nearest(language))

    def texts(self, name: str | None, language: str) -> GameTexts:
        return self._texts(
            None if name is None else self._registry.find_game(name)[0], self._translations.nearest(language)
        )

    async def preview(self, name: str) -> Raw:
        game = self._registry.find_game(name)[0]
        async with self._previewing:
            if game.id not in self._previews:
                # A game that fails at this, or hangs, is not asked again.
                self._previews[game.id] = None
                self._previews[game.id] = Raw(encode(await preview_of(game)))
        if (preview := self._previews[game.id]) is None:
            raise Refusal("internal")
        return preview

    def english(self, game_id: str | None) -> dict[str, str]:
        """The shared texts and those of a game, if it is installed, for the `message` of an error."""
        return texts_of(None, "en") | texts_of(self._registry.games.get(game_id or ""), "en")

    def _list_games(self, language: str) -> list[GameInfo]:
        infos = []
        for game in self._registry.games.values():
            try:
                infos.append(self._info(game, language))
            except Exception as error:
                log.warning("%s is left off the list of games: %s", game.id, error)
        return infos

    def _info(self, game: type[AnyGame], language: str) -> GameInfo:
        translations = self._translations
        texts = translations.texts_of(game, language)
        category = translations.texts_of(None, language)[f"category.{game.category}"]
        # People know a game by its name in any language, whichever their page speaks.
        versions = (translations.texts_of(game, known) for known in translations.languages)
        names = (version.get(key) for version in versions for key in ("title", "keywords"))
        usual = self._registry.choose(game.id, {})[1]
        return GameInfo(
            id=game.id,
            title=texts.get("title", Text(game.id).readable()),
            blurb=texts.get("blurb", ""),
            category=game.category,
            minutes=game.minutes,
            seats=game.seats,
            aliases={alias: dict(preset) for alias, preset in game.aliases.items()},
            options=describe(game.options_type),
            bots=self._bots.levels(game),
            room=game.room,
            open_picks=game.open_picks,
            move_seconds=game.move_seconds,
            bank_seconds=game.bank_seconds,
            bank_increment=game.bank_increment,
            keywords=", ".join(dict.fromkeys(filter(None, (category, *names)))),
            races=has_races(game, usual),
            paces=paces_of(game, usual),
            seekable=is_seekable(game),
            by_link=self._has_relay and not game.room and game.seats[1] > 1,
        )

    def _gather_texts(self, game: type[AnyGame] | None, language: str) -> GameTexts:
        translations = self._translations
        all_texts = translations.texts_of(game, language)
        if game is None:
            names = {tag: translations.name_of(tag) for tag in translations.languages}
            return GameTexts(
                dict(all_texts), languages=names, page=translations.beyond_english("page", language)
            )
        repeated = {f"alias.{alias}" for alias in _repeated_presets(game)}
        texts = {key: text for key, text in all_texts.items() if key not in repeated}
        rules, assets = translations.rules(game, language), self._asset_urls[game.id]
        return GameTexts(texts, rules, _MARKDOWN.render(rules), assets)


def _repeated_presets(game: type[AnyGame]) -> Iterator[str]:
    """The aliases that choose just what the defaults or an earlier preset do. They are not worth offering."""
    defaults = {option.name: option.default for option in describe(game.options_type)}
    offered, titles = [defaults], texts_of(game, "en")
    for alias, preset in game.aliases.items():
        if (values := {**defaults, **preset}) in offered:
            yield alias
        elif f"alias.{alias}" in titles:
            offered.append(values)
