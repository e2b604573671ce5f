"""Setting a table up by the commands of the chat."""


async def begin(server, host, command, *guests, start=True):
    await host.say(command)
    for guest in guests:
        await host.say(f"/gi {guest.nick}")
        await guest.say("/ga")
    if start:
        await host.say("/gs")
    await server.settle()


def nicks(client):
    return [seat.nick for seat in client.table.info.seats]
