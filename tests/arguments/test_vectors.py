"""Ledgers hold keys made from these digests. If one changes, a recorded write can run again: fix the code.

Each vector spells out the bytes that are hashed, so it can be checked against the description of the form.
"""

from hashlib import sha256

import pytest

from tests.arguments.calls import FORM, form, multipart, part, read

NO_QUERY = b"[s4:form{}"
ABC = bytes.fromhex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
ABC_TEXT = b"s64:" + ABC.hex().encode()


@pytest.mark.parametrize(
    ("arguments", "hashed"),
    [
        (read(), NO_QUERY + b"s4:form{}]"),
        (
            read('{"b":[null,true,false],"a":{},"idempotency_key":1}', query="q=1"),
            b"[s4:form{s1:qs1:1}s4:json{s1:a{}s1:b[ntf]}]",
        ),
        (
            read("[1200,-0.050,-0,1e999999999,18446744073709551617]"),
            NO_QUERY + b"s4:json[d12e2;d-5e-2;d0e0;d1e999999999;d18446744073709551617e0;]]",
        ),
        (
            read('{"😀":"","\\uffff":"é","Z":"\\ud800"}'),
            NO_QUERY + b"s4:json{s1:Zs3:\xed\xa0\x80s3:\xef\xbf\xbfs2:\xc3\xa9s4:\xf0\x9f\x98\x80s0:}]",
        ),
        (read('{"a":1}', FORM), NO_QUERY + b"s15:unlabelled json{s1:ad1e0;}]"),
        (
            form("d[x]=%FF&c[0]=4&b[]=3&a=1&a=2"),
            NO_QUERY + b"s4:form{s1:ar[s1:1s1:2]s1:ba[s1:3]s1:c[s1:4]s1:d{s1:xs3:\xed\xb3\xbf}}]",
        ),
        (
            multipart(part("f", "abc", '; filename="n"\r\nContent-Type: text/csv'), part("a", 1)),
            NO_QUERY
            + b"s9:form-data{s1:as1:1s1:fu{s9:;filenames1:ns12:content-types8:text/csv}%b}]" % ABC_TEXT,
        ),
        (multipart("\r\nabc", subtype="mixed"), NO_QUERY + b"s5:parts[u{}%b]]" % ABC_TEXT),
        (read("abc"), NO_QUERY + b"s5:bytesb%b]" % ABC),
        (read("abc", coding="unknown"), NO_QUERY + b"s11:coded bytesb%b]" % ABC),
    ],
    ids=lambda value: "",
)
def test_canonical_digests_never_change(arguments, hashed):
    assert arguments.canonical() == sha256(hashed).digest()


def test_digests_under_a_policy_never_change():
    arguments = form("n=$1,250.50&s=+Straße&t=2026-03-01T10:00:00.50%2B01:00&u=T9:00-0130&m[x]=1&i[]=1")
    rules = {"n": "number", "s": "text", "t": "time", "u": "time"}
    hashed = (
        b"s4:form{s1:ia[n]s1:nd12505e-1;s1:ss7:strasses1:ts22:2026-03-01T09:00:00.5Zs1:us14:09:00:00-01:30}]"
    )
    assert arguments.canonical(["m.x", "i.0"], rules) == sha256(NO_QUERY + hashed).digest()


def test_intent_digests_never_change():
    arguments = read('{"o":{"id":"50","paid":true},"code":"007"}')
    hashed = b"{s4:codes3:007s4:o.idd5e1;s6:o.paids4:true}"
    assert arguments.digest_of_fields(["o.paid", "o.id", "code"], {}) == sha256(hashed).digest()
