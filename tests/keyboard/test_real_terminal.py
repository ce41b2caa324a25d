"""The same keys, through a real terminal."""

from tests.support.terminal import LOOPBACK, Terminal, address_on, make_home


def test_editing_keys_edit_the_talk_line_and_only_a_lone_escape_closes_it(tmp_path, peers):
    words = ("host", "chouffe", "--players", 2, *LOOPBACK)
    with Terminal(*words, home=make_home(tmp_path / "kiwi")) as screen:
        guest = peers.start("join", address_on(screen), "--auto", "plain")
        screen.wait_for("Your move")
        screen.press("t", "bien oups", "\x1b\x7f", "joué 🎲", "\x1b[1;3D\x1bb", "\x1b[15~", "mal ")
        screen.press("\x1bOM")
        assert guest.wait("say")["text"] == "bien mal joué 🎲"
        screen.press("t")
        screen.wait_for("Say:")
        screen.press("\x1b")
        screen.wait_gone("Say:")
        screen.press("oh no 1 2 ")
        screen.wait_for("Those letters were not played")
        assert not [throw for throw in guest.all("throw", player="kiwi") if throw["kept"]]
