"""What clients learn about the installed games: their list, their texts and a picture of each."""

import logging
import random
from collections.abc import Mapping

from markdown_it import MarkdownIt

from spieltisch.api.game import AnyGame
from spieltisch.api.options import describe
from spieltisch.api.text import Text
from spieltisch.bots import levels_for
from spieltisch.match import Match
from spieltisch.protocol.replies import GameInfo, GameTexts
from spieltisch.referee.patch import ScenePatch, difference
from spieltisch.registry import Registry
from spieltisch.texts import rules_page, texts_of

log = logging.getLogger(__name__)

OWN_SEAT = "me"
"""With `--dev`: the level of a "bot" whose seat the host plays."""

_PREVIEW_MOVES = 16
_PREVIEW_SECONDS = 4
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Catalogue:
    def __init__(self, registry: Registry, asset_urls: Mapping[str, dict[str, str]], dev: bool) -> None:
        self._registry = registry
        self._asset_urls = asset_urls
        self._dev = dev
        self._previews: dict[str, ScenePatch] = {}

    def bots(self, game: type[AnyGame]) -> tuple[str, ...]:
        own = (OWN_SEAT,) if self._dev and game.seats[1] > 1 and not game.room else ()
        return levels_for(game, self._registry.bots) + own

    def games(self, language: str) -> list[GameInfo]:
        infos = []
        for game in self._registry.games.values():
            try:
                infos.append(self._info(game, language))
            except Exception as error:
                log.warning("%s is left off the list of games: %s", game.id, error)
        return infos

    def _info(self, game: type[AnyGame], language: str) -> GameInfo:
        texts, english = texts_of(game, language), texts_of(game, "en")
        category = texts_of(None, language)[f"category.{game.category}"]
        keywords = category, texts.get("keywords"), english.get("title"), english.get("keywords")
        return GameInfo(
            id=game.id,
            title=texts.get("title", Text(game.id).readable()),
            blurb=texts.get("blurb", ""),
            category=game.category,
            minutes=game.minutes,
            seats=game.seats,
            aliases={alias: dict(preset) for alias, preset in game.aliases.items()},
            options=describe(game.options_type),
            bots=self.bots(game),
            room=game.room,
            open_picks=game.open_picks,
            move_seconds=game.move_seconds,
            keywords=" ".join(dict.fromkeys(filter(None, keywords))),
        )

    def texts(self, name: str | None, language: str) -> GameTexts:
        if name is None:
            return GameTexts(texts_of(None, language))
        game, _ = self._registry.find_game(name)
        rules = rules_page(game, language)
        return GameTexts(texts_of(game, language), rules, _MARKDOWN.render(rules), self._asset_urls[game.id])

    def english(self, game_id: str | None) -> dict[str, str]:
        """The shared texts and those of a game, if it is installed, for the `message` of an error."""
        return texts_of(None, "en") | texts_of(self._registry.games.get(game_id or ""), "en")

    def preview(self, name: str) -> ScenePatch:
        """A seeded match after a few moves, so that no game has to bring a picture."""
        game, _ = self._registry.find_game(name)
        if game.id not in self._previews:
            match, rng = Match.new(game, seed="preview"), random.Random(4)
            position = match.position
            for _ in range(_PREVIEW_SECONDS * game.tick_rate):
                if not match.outcome:
                    position = match.position
                    match.tick()
            for _ in range(_PREVIEW_MOVES // 4 if game.endless else _PREVIEW_MOVES):
                if match.outcome or not match.on_turn:
                    break
                position, seat = match.position, match.on_turn[0]
                match.play(seat, position.offers(seat).sample(rng))
            self._previews[game.id] = difference(None, position.scene(0))
        return self._previews[game.id]
