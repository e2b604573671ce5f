"""People on different servers."""

from tests.core.server.harness import chat


async def test_a_whisper_reaches_somebody_on_another_server(servers):
    first, second = await servers.start(2)
    ada, bob = await first.guest("ada"), await second.guest("bob")
    await ada.say("/msg bob hello")
    await servers.settle()
    assert chat(ada, "private") == chat(bob, "private") == [("ada", "hello")]
