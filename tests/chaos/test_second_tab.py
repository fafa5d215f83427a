from samedeal_client import connect

from ..client.races import rejected


async def test_a_request_that_crosses_with_losing_the_seat_says_so(site):
    async with connect(site.url, "Ann") as ann:
        room = await ann.create_room("golf")
        site.call(lambda gateway: [each.visitor.displace() for each in gateway.sessions.values()])
        # The news waits unread until the request has been sent.
        with rejected("seat_in_use"):
            await room.start()
