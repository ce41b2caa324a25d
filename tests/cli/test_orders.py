"""Lines on standard input, before they reach a node."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanplay.cli.jsonl.orders import LINE_BYTES, NESTING, read_order
from lanplay.node import commands
from lanplay.text import Problem
from lanplay.text.decoding import LineReader


def lines_of(*chunks):
    reader = LineReader(LINE_BYTES)
    return [line for chunk in (*filter(None, chunks), b"") for line in reader.feed(chunk)]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        (b'{"keep":[2,2]}', commands.Answer({"keep": [2, 2]})),
        (b'\xef\xbb\xbf { "Say" : "\xc3\xa9" }\r', commands.Say("é")),
        (b'{"leave":true}', commands.Leave()),
        (b'{"leave":false}', commands.Answer({"leave": False})),
        (b'{"leave":1}', commands.Answer({"leave": 1})),
        (b'{"start":true}', commands.Start()),
        (b'{"hurry":true}', commands.Hurry()),
        (b'{"lanplay":"Rest"}', commands.BeginRest()),
        (b'{"lanplay":"wake"}', commands.Wake()),
        (b'{"lanplay":"other"}', commands.Answer({"lanplay": "other"})),
        (b'{"bot":"plain"}', commands.Autopilot("plain")),
        (b'{"bot":null}', commands.Autopilot(None)),
        (b'{"say":"' + b"[" * 100 + b'"}', commands.Say("[" * 100)),
    ],
)
def test_a_line_becomes_a_command(line, order):
    assert read_order(line) == order


def test_a_move_on_offer_outranks_an_order():
    move = {"lanplay": "rest"}
    assert read_order(b'{"lanplay":"rest"}', [move].__contains__) == commands.Answer(move)


def test_nesting_is_allowed_up_to_its_limit_and_no_further():
    def nested(levels):
        return b'{"a":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"

    assert isinstance(read_order(nested(NESTING)), commands.Answer)
    for levels in (NESTING + 1, 5000):
        with pytest.raises(Problem, match="nested too deeply"):
            read_order(nested(levels))


def test_an_endless_line_is_refused_once_and_not_held():
    first, second = lines_of(*[b"x" * 10_000] * 1000, b"x\n{}")
    assert LINE_BYTES < len(first) <= LINE_BYTES + 10_000 and second == b"{}"


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([b"\n", b"\r\n", b" ", b"{}", b"a"])), st.integers(0, 20))
def test_lines_do_not_depend_on_how_the_input_was_cut(parts, cut):
    whole = b"".join(parts)
    expected = [line for line in whole.split(b"\n") if line.strip()]
    assert lines_of(whole[:cut], whole[cut:]) == expected


TOKENS = [
    *(bytes([sign]) for sign in b'{}[]:,"\\\xff\0'),
    b'"say"',
    b"NaN",
    b"9" * 5000,
    b"\\ud800",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(TOKENS)).map(b"".join) | st.binary())
def test_any_line_is_a_command_or_a_problem(line):
    with suppress(Problem):
        assert isinstance(read_order(line), commands.Command)
