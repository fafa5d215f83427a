"""The frames that bypass `websockets` are the ones that it would read and write."""

import asyncio
import socket

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import BINARY, Frame, Opcode

from samedeal_server.gateway.frames import framed, least_size, lone_payload


@pytest.mark.parametrize("length", [0, 1, 125, 126, 127, 2047, 2048, 2**16 - 1, 2**16])
def test_a_frame_is_written_as_the_library_writes_it(length):
    payload = b"x" * length
    assert framed(payload) == Frame(BINARY, payload).serialize(mask=False)


@settings(derandomize=True, max_examples=300)
@given(
    st.sampled_from([Opcode.BINARY, Opcode.TEXT, Opcode.CONT]),
    st.integers(0, 140).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    st.booleans(),
    st.booleans(),
)
def test_only_a_whole_small_masked_binary_frame_is_read(opcode, payload, fin, masked):
    frame = Frame(opcode, payload, fin)
    data = frame.serialize(mask=masked)
    usual = opcode is BINARY and fin and masked and 0 < len(payload) < 126
    assert lone_payload(data) == (payload if usual else None)
    assert lone_payload(data[:-1]) is lone_payload(data + data) is None
    assert not masked or least_size(frame) == len(data)


async def test_the_rest_of_a_split_frame_is_not_taken_for_a_frame(site, wire):
    ann = await wire(name="Ann")
    inner = Frame(BINARY, msgpack.packb({"type": "ping"})).serialize(mask=True)
    unmasked_head = bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0])

    def feed(gateway):
        (outlet,) = gateway.sessions
        outlet.data_received(unmasked_head)
        outlet.data_received(inner)

    site.call(feed)
    assert (await ann.next("error", "pong"))["code"] == "malformed"


async def test_frames_stay_whole_and_in_order_when_the_kernel_takes_only_part(site, wire):
    ann = await wire(name="Ann")
    texts = [f"{number:05}" * 200 for number in range(200)]

    def send(gateway):
        (outlet,) = gateway.sessions
        raw = outlet._transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for text in texts:
            outlet.send(msgpack.packb({"type": "text", "text": text}))
            outlet.flush()
        return outlet._transport.get_write_buffer_size()

    for _ in range(2):
        ann.socket.transport.pause_reading()
        ann.socket.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024
        )
        assert site.call(send) > 0
        ann.socket.transport.resume_reading()
        assert [(await ann.next("text"))["text"] for _ in texts] == texts
        assert await ann.heard("pong")


async def test_a_crowds_moves_are_all_acknowledged_while_the_loop_dozes(site, guest, monkeypatch):
    monkeypatch.setattr("samedeal_server.play.cadence.BUSY_MOVES_A_SECOND", 0)
    runs = [await (await guest(f"P{number}")).daily("golf") for number in range(10)]
    for _ in range(5):
        await asyncio.gather(*(run.play("s") for run in runs))
    assert [(await run.resign())["ending"] for run in runs] == ["resigned"] * 10
    assert {len(run.moves) for run in runs} == {5}
