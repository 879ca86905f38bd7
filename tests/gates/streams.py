"""Streams of server-sent events, as the model APIs send them."""

import json
import threading

from tests.support import clock


def event(data, name=None):
    head = f"event: {name}\n" if name else ""
    return f"{head}data: {data if isinstance(data, str) else json.dumps(data)}\n\n".encode()


def named(kind, **members):
    return event({"type": kind, **members}, kind)


def chat_events(*words):
    chunk = {"id": "chat_1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    deltas = [event(chunk | {"choices": [{"index": 0, "delta": {"content": word}}]}) for word in words]
    return [*deltas, event("[DONE]")]


def message_events(*words):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": []}
    return [
        named("message_start", message=message | {"usage": usage}),
        named("content_block_start", index=0, content_block={"type": "text", "text": ""}),
        *(named("content_block_delta", index=0, delta={"type": "text_delta", "text": w}) for w in words),
        named("content_block_stop", index=0),
        named("message_delta", delta={"stop_reason": "end_turn"}, usage=usage),
        named("message_stop"),
    ]


def streamed(*parts, cut=False, content_type="text/event-stream"):
    """An upstream's action. Each part is a chunk, a `threading.Event` to wait for, or seconds of silence."""

    def act(handler, arrival):
        head = f"HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nTransfer-Encoding: chunked\r\n\r\n"
        handler.wfile.write(head.encode())
        for part in parts:
            if isinstance(part, threading.Event):
                clock.wait(part, 60)
            elif isinstance(part, float):
                clock.sleep(part)
            else:
                handler.wfile.write(b"%x\r\n%b\r\n" % (len(part), part))
        if cut:
            handler.close_connection = True
        else:
            handler.wfile.write(b"0\r\n\r\n")

    return act
