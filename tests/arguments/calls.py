"""Builds requests with JSON, form and multipart bodies, and reads their arguments, for the tests here."""

from typing import NamedTuple

from onceward.model.messages import Request
from onceward.rules.arguments import read_arguments

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=edge"


class Limits(NamedTuple):
    request: int = 1 << 20
    depth: int = 64
    values: int = 100_000


def request(body=b"", content_type=JSON, *, query="", coding=""):
    headers = [("content-type", content_type), ("content-encoding", coding)]
    body = body.encode() if isinstance(body, str) else body
    return Request("POST", "/", query, [pair for pair in headers if pair[1]], body)


def read(body=b"", content_type=JSON, *, query="", coding="", **limits):
    return read_arguments(request(body, content_type, query=query, coding=coding), Limits(**limits))


def form(body, **options):
    return read(body, FORM, **options)


def part(name, content, more=""):
    """Return one part of a form. `more` follows its name: further parameters, and then further headers."""
    return f'Content-Disposition: form-data; name="{name}"{more}\r\n\r\n{content}'


def multipart_body(*parts, boundary="edge"):
    return "".join(f"--{boundary}\r\n{each}\r\n" for each in parts) + f"--{boundary}--\r\n"


def multipart(*parts, boundary="edge", subtype="form-data", **options):
    content_type = f'multipart/{subtype}; boundary="{boundary}"'
    return read(multipart_body(*parts, boundary=boundary), content_type, **options)
