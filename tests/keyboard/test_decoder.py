"""A key is one key, in whichever way a terminal encodes it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanplay.tui.keyboard.decoder import MOST_PASTE_CHARS, KeyDecoder
from lanplay.tui.keyboard.line_editor import LineEditor

# Written from xterm's ctlseqs, and the manuals of rxvt, kitty and Windows Terminal. ~ ends many
# sequences, so ␛ stands for Esc.
ENCODINGS = {
    "left": "␛[D ␛OD ␛[1;2D ␛[d ␛[1;129D \x9bD \udc9bD \x8fD ␛[57417u ␛[37;75;0;1;0;1_ \x02",
    "word-left": "␛b ␛␛[D ␛␛OD ␛[1;3D ␛[1;5D ␛[1;9D ␛Od ␛O5D ␛[98;3u ␛[37;75;0;1;8;1_",
    "word-right": "␛f ␛␛[C ␛[1;5C ␛Oc",
    "word-backspace": "␛\x7f ␛\b ␛[127;3u ␛[127;5u ␛[27;5;127~ ␛[8;14;127;1;8;1_",
    "word-delete": "␛d ␛[3;5~ ␛[3^",
    "home": "␛[H ␛OH ␛[1~ ␛[7~ ␛[7$ ␛[1;5H \x01",
    "delete": "␛[3~ ␛[3;2~ ␛[3$",
    "enter": "\r \n ␛OM ␛[13u ␛[13;2u ␛[57414u ␛[13;28;13;1;0;1_",
    "escape": "␛ ␛[27u ␛[27;1;27~ ␛[27;1;27;1;0;1_",
    "c-c": "\x03 ␛\x03 ␛[99;5u ␛[27;5;99~ ␛[67;46;3;1;8;1_",
    "f1": "␛OP ␛[11~ ␛[[A ␛[P",
    "5": "5 ␛Ou ␛[57404u ␛[53u ␛[40:53;2u",
    "É": "É ␛[233;2u ␛[233;65;201u ␛[27;2;201~",
    "€": "␛[69;18;8364;1;9;1_",
    "🎲": "🎲 \ud83c\udfb2 ␛[0;0;55356;1;0;1_␛[0;0;57266;1;0;1_",
    "💛": "\ud83d\udc9b",
    "mouse:0;3;4": "␛[<0;3;4M ␛[32;3;4M ␛[M\x20#$",
    "paste:a\r🎲": "␛[200~a\r\ud83c\udfb2␛[201~",
}
NOTHING = (
    "␛a ␛R ␛1 ␛é ␛\r ␛\t ␛[ ␛O ␛] ␛[15~ ␛[24;2~ ␛[[B ␛OQ ␛[1;2R ␛[E ␛[2~ ␛[Z ␛[I ␛[O ␛[25^ ␛[97;3u "
    "␛[97;9u ␛[97;1:3u ␛[57441u ␛[65;30;97;0;0;1_ ␛[?1;2c ␛[?2026;2$y ␛]11;rgb:0/0/0\x07 "
    "␛P>|xterm␛\\ ␛[<0;3;4m ␛[<35;3;4M ␛[<1M ␛[M!!! ␛[99999999999999u \ud83c \x00 \x1a \udcff"
)


def keys_of(*pieces):
    decoder = KeyDecoder()
    keys = [key for piece in pieces for key in decoder.feed(piece.replace("␛", "\x1b"))]
    return keys + decoder.pause() + decoder.feed("x")


@pytest.mark.parametrize("name", ENCODINGS, ids=ascii)
def test_each_encoding_of_a_key_is_that_key_alone(name):
    for sequence in ENCODINGS[name].replace("M\x20#", "M\0#").split(" "):
        sequence = sequence.replace("\0", " ")
        assert keys_of(sequence) == keys_of(*sequence) == [name, "x"], ascii(sequence)


def test_a_key_or_a_report_that_means_nothing_here_gives_nothing():
    assert [sequence for sequence in NOTHING.split(" ") if keys_of(sequence) != ["x"]] == []


def test_a_sequence_survives_a_slow_link_and_two_escapes_are_two():
    decoder = KeyDecoder()
    assert decoder.feed("\x1b[1;") + decoder.pause() + decoder.feed("5Da") == ["word-left", "a"]
    assert keys_of("␛␛") == ["escape", "escape", "x"]


def test_ctrl_c_gets_through_an_unfinished_sequence():
    for begun in ("␛[1;", "␛]title", "␛O", "␛[M"):
        assert keys_of(begun, "\x03") == ["c-c", "x"]


def test_an_endless_sequence_or_paste_is_not_held():
    assert keys_of("␛[", *["1;" * 500] * 100, "m") == ["x"]
    [paste, _x] = keys_of("␛[200~", *["a" * 1000] * 100, "␛[201~")
    assert paste == "paste:" + "a" * MOST_PASTE_CHARS


PIECES = [*"␛␛␛[[O];:015~$_uMADa\r\x07\\", "␛[200~", "␛[201~"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_keys_do_not_depend_on_how_the_input_was_cut(text):
    assert keys_of(text) == keys_of(*text)


@pytest.mark.parametrize(
    ("keys", "edited"),
    [
        ("word-backspace", "un deux |"),
        ("word-left word-left word-delete", "un | trois"),
        ("home word-right c-k", "un|"),
        ("c-w home c-y", "trois|un deux "),
        ("left left c-u", "|is"),
        ("home delete c-d right", " |deux trois"),
        ("c-u e \u0301", "é|"),
        ("c-u paste:a👩‍👩‍👧b left backspace", "a|b"),
        ("paste:\t1\r\n2345678901", "un deux trois 1 2345|"),
        ("up f1 tab row:1", "un deux trois|"),
    ],
    ids=ascii,
)
def test_a_line_has_the_usual_editing_keys(keys, edited):
    editor = LineEditor(20, "un deux trois")
    for key in keys.split(" "):
        editor.press(key)
    assert f"{editor.before}|{editor.after}" == edited
