"""Messages between the window and a worker process: MessagePack, each preceded by its length."""

from math import prod
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.msgpack import Ext

from core.em import Iteration
from core.rows import TEXTS_A_PIECE, Rows

HEADER = 8


class Request(Struct):
    scene: dict[str, Any]
    rows: Rows | None  # None if the worker must read the data
    last: Iteration | None  # the last iteration known already, which is number `known` - 1
    known: int


class Loaded(Struct, tag=True):
    rows: Rows


class Stepped(Struct, tag=True):
    iteration: Iteration | None  # None while starts are being compared
    starts_tried: int


class Failed(Struct, tag=True):
    cause: str
    where: str
    line: int | None


Reply = Loaded | Stepped | Failed


def encode(message: Request | Reply) -> bytes:
    body = msgspec.msgpack.encode(message, enc_hook=_from_array)
    return b"".join([len(body).to_bytes(HEADER), body])  # Unlike +, this lets other threads run.


def decode(body: memoryview, message_type: Any) -> Any:
    return msgspec.msgpack.decode(body, type=message_type, dec_hook=_to_array, ext_hook=lambda _, view: view)


class Inbox:
    """Gathers messages from bytes that come in any pieces. However long one is, it is never moved."""

    def __init__(self) -> None:
        self._whole: list[memoryview] = []
        self._await(HEADER, is_header=True)

    def _await(self, size: int, is_header: bool) -> None:
        self._buffer, self._filled, self._is_header = np.empty(size, np.uint8).data, 0, is_header

    def add(self, received: bytes) -> None:
        rest = memoryview(received)
        while rest:
            part = rest[: len(self._buffer) - self._filled]
            self._buffer[self._filled : self._filled + len(part)] = part
            rest, self._filled = rest[len(part) :], self._filled + len(part)
            if self._filled < len(self._buffer):
                return
            if self._is_header:
                self._await(int.from_bytes(self._buffer), is_header=False)
            else:
                self._whole.append(self._buffer)
                self._await(HEADER, is_header=True)

    def take(self) -> list[memoryview]:
        taken, self._whole = self._whole, []
        return taken


def _from_array(array: Any) -> Any:
    flat = np.ascontiguousarray(array).ravel()
    if array.dtype.kind != "T":
        return array.dtype.str, array.shape, [Ext(0, flat.view(np.uint8).data)]
    pieces = (flat[at : at + TEXTS_A_PIECE].tolist() for at in range(0, len(flat), TEXTS_A_PIECE))
    return "text", array.shape, [Ext(0, msgspec.msgpack.encode(piece)) for piece in pieces]


def _to_array(_: Any, parts: Any) -> Any:
    dtype, shape, pieces = parts
    if dtype != "text":
        array = np.frombuffer(pieces[0], dtype).reshape(shape).copy()
        array.flags.writeable = False
        return array
    texts = np.empty(prod(shape), np.dtypes.StringDType())
    for at, piece in zip(range(0, len(texts), TEXTS_A_PIECE), pieces, strict=True):
        texts[at : at + TEXTS_A_PIECE] = msgspec.msgpack.decode(piece)
    return texts.reshape(shape)
