#!/usr/bin/env python3
"""A whole Tenwide client: it plays one classic game, badly, and prints the top 8.

Usage: example_client.py HOST PORT NAME

It needs the modules that protoc makes from proto/; protocol.md gives the commands. It is unencrypted, which
a server accepts from its own machine. For another, wrap the socket with the ssl module.
"""

import os
import secrets
import socket
import sys
from pathlib import Path

from proto import board_pb2 as board
from proto import protocol_pb2 as protocol

MAGIC = b"\x89TENWIDE"
WIDTH = 10


class Connection:
    def __init__(self, host: str, port: int) -> None:
        self.socket = socket.create_connection((host, port), timeout=60)
        self.incoming = self.socket.makefile("rb")
        self.socket.sendall(MAGIC)

    def send(self, message: protocol.ClientMessage) -> None:
        body = message.SerializeToString()
        length, prefix = len(body), bytearray()
        while length > 0x7F:
            prefix.append(length & 0x7F | 0x80)
            length >>= 7
        self.socket.sendall(prefix + bytes([length]) + body)

    def read(self, count: int) -> bytes:
        data = self.incoming.read(count)
        if len(data) < count:
            sys.exit("the server closed the connection")
        return data

    def receive(self) -> protocol.ServerMessage:
        length, shift, byte = 0, 0, 0x80
        while byte & 0x80:
            byte = self.read(1)[0]
            length |= (byte & 0x7F) << shift
            shift += 7
        message = protocol.ServerMessage()
        message.ParseFromString(self.read(length))
        return message

    def expect(self, kind: str) -> protocol.ServerMessage:
        """Skips to the next message of this kind."""
        while (message := self.receive()).WhichOneof("kind") != kind:
            if message.HasField("refusal"):
                sys.exit(f"refused: {message.refusal.text}")
        return message


def secret_for(host: str, port: int) -> bytes:
    """A name belongs to whoever used it first, so the secret is kept, one for each server."""
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "tenwide-example"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / f"{host}-{port}.secret"
    if not file.exists():
        file.write_bytes(secrets.token_bytes(32))
    return file.read_bytes()


def filled_cells(snapshot: board.Snapshot) -> set[tuple[int, int]]:
    kinds = [kind for byte in snapshot.field for kind in (byte & 15, byte >> 4)]
    return {(index % WIDTH, index // WIDTH) for index, kind in enumerate(kinds) if kind}


def actions_for(snapshot: board.Snapshot) -> list["board.Action.ValueType"]:
    """Drops the piece, unturned, wherever it would land lowest."""
    filled = filled_cells(snapshot)
    piece = [(cell % WIDTH, cell // WIDTH) for cell in snapshot.falling_cells]

    def fits(right: int, down: int) -> bool:
        moved = [(x + right, y - down) for x, y in piece]
        return all(0 <= x < WIDTH and y >= 0 and (x, y) not in filled for x, y in moved)

    def depth(right: int) -> int:
        return next(down for down in range(21) if not fits(right, down))

    right = max(range(-WIDTH, WIDTH), key=depth)
    return [board.ACTION_RIGHT if right > 0 else board.ACTION_LEFT] * abs(right) + [board.ACTION_DROP]


def play(server: Connection) -> board.Snapshot:
    server.send(protocol.ClientMessage(play=protocol.Play(mode=board.MODE_CLASSIC)))
    snapshot = server.expect("snapshot").snapshot
    seq = 0
    while snapshot.ending == board.ENDING_NONE:
        if snapshot.ack == seq:
            inputs = protocol.Inputs()
            for action in actions_for(snapshot):
                seq += 1
                inputs.inputs.add(seq=seq, aim=snapshot.aim, action=action)
            server.send(protocol.ClientMessage(inputs=inputs))
        snapshot = server.expect("snapshot").snapshot
    return snapshot


def main(host: str, port: int, name: str) -> None:
    server = Connection(host, port)
    hello = protocol.Hello(protocol_version=1, name=name.encode(), secret=secret_for(host, port), bot=True)
    server.send(protocol.ClientMessage(hello=hello))
    server.expect("welcome")

    last = play(server)
    saving = server.expect("saving").saving
    print(f"{last.lines} lines with {last.locks} pieces: {protocol.Saving.State.Name(saving.state)}")

    # It said that it is a program, so its games rank among the bots'.
    server.send(protocol.ClientMessage(top=protocol.TopRequest(view=protocol.VIEW_BOTS)))
    for entry in server.expect("top").top.entries:
        print(f"{entry.rank}. {entry.name}: {entry.lines} lines")


if __name__ == "__main__":
    if len(sys.argv) != 4 or not sys.argv[2].isdigit():
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
