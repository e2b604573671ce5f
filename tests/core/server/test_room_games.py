"""Games that are played in a room's chat."""

from tests.core.server.harness import refused, told


async def test_hangman_is_played_in_the_room_and_its_word_is_never_echoed(server):
    ada, bob, cy, far = await server.guests("ada", "bob", "cy", "far")
    await far.say("/join attic")
    with refused("illegal"):
        await ada.say("/g galgen kurz")
    await ada.say("/g galgen Sonnenblume")
    with refused("illegal"):
        await ada.say("/g n")
    with refused("room_busy"):
        await bob.say("/g galgen")
    await bob.say("/g N")
    await cy.say("/g sonnenblick")
    await server.settle()
    assert (cy.room.game, told(ada, "game")["hit"]["word"]) == ("hangman", "_ _ N N _ N _ _ _ _ _")
    assert "sonnenblume" not in str([client.frames for client in (ada, bob, cy)]).lower()

    await server.start()
    bob, cy = await server.guest(token=bob.token), await server.guest(token=cy.token)
    assert told(cy, "game")["guessing"]["word"].count("N") == 3
    await cy.say("/g Sonnenblume")
    await server.settle()
    assert (bob.lines[-1].players[told(bob, "game")["solved"]["seat"]], bob.room.game) == ("cy", None)
    assert told(far, "game") == {}


async def test_hangman_ends_by_its_starter_or_after_five_idle_minutes(server, clock):
    ada, bob = await server.guests("ada", "bob")
    await ada.say("/g hangman")
    with refused("illegal") as refusal:
        await bob.say("/g end")
    assert refusal.value.reason.key == "refusal.end"
    await ada.say("/g end")
    await ada.say("/g hangman banana")
    await ada.say("/gq")
    await server.settle()
    assert (bob.room.game, told(bob, "game")["ended"]["word"]) == (None, "BANANA")
    await ada.say("/g hangman")
    await server.jump(290)
    assert bob.room.game == "hangman"
    await server.jump(20)
    assert (bob.room.game, "forgotten" in told(bob, "game")) == (None, True)
