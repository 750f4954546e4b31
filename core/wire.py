"""Messages between the window and a worker process: MessagePack, each preceded by its length."""

from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from core.em import Iteration
from core.rows import Rows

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
    return len(body).to_bytes(HEADER) + body


def decode(body: bytearray | memoryview, message_type: Any) -> Any:
    return msgspec.msgpack.decode(body, type=message_type, dec_hook=_to_array)


def take_replies(received: bytearray) -> list[Reply]:
    """Remove and decode the whole messages at the front of what has been received."""
    replies = []
    while len(received) >= HEADER and len(received) >= (end := HEADER + int.from_bytes(received[:HEADER])):
        with memoryview(received)[HEADER:end] as body:
            replies.append(decode(body, Reply))
        del received[:end]
    return replies


def _from_array(array: Any) -> Any:
    if array.dtype.kind == "T":
        return "text", array.shape, array.tolist()
    return array.dtype.str, array.shape, np.ascontiguousarray(array).ravel().view(np.uint8).data


def _to_array(_: Any, parts: Any) -> Any:
    dtype, shape, content = parts
    if dtype == "text":
        return np.array(content, np.dtypes.StringDType())
    return np.frombuffer(content, dtype).reshape(shape)
