"""Each of our parsers, fed one spoiled input. It may refuse, in its own way, and do nothing else.

A target takes a `Random` and returns what became of the input.
"""

import json
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from lanplay.cli.jsonl import orders
from lanplay.log.playback import Playback
from lanplay.log.record import read_record, seal
from lanplay.net.discovery import announcements
from lanplay.net.discovery.responder import Responder
from lanplay.net.link.greetings import GREETINGS, Hello, Proof
from lanplay.node import Node, Profile
from lanplay.node.commands import Leave, Say
from lanplay.node.news import Cheated
from lanplay.store.home import Home
from lanplay.store.journal import Journal, journals
from lanplay.store.settings import load_settings, settings_path
from lanplay.text import Problem
from lanplay.wire import Malformed
from lanplay.wire.frames import FrameReader, framed
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES, Chartered
from lanplay.wire.statements import Signed
from tests.fuzz.mutation import spoil_bytes, spoil_list, spoil_message, spoil_value
from tests.node.tables import GAMES, entries_of, mover, reach_step, table
from tests.simulator.stand_ins import stand_ins
from tests.simulator.storm import ShortChouffe
from tests.simulator.world import World

TAKEN, REFUSED = "taken", "refused"


@cache
def played(game):
    """A game with talk and a leaver: a laptop that saw it through, and every frame sent."""
    world, (ann, bob, cat) = table(3, game)
    frames = []
    world.on_send = lambda laptop, frame: frames.append(frame)
    reach_step(world, ann, 12)
    world.command(bob, Say("so close"))
    world.command(cat, Leave())
    world.finish()
    return ann, list(dict.fromkeys(frames))


def frames(rng):
    sent = rng.sample(played("chouffe")[1], 5)
    stream, reader = spoil_bytes(rng, b"".join(map(framed, sent))), FrameReader()
    try:
        for at in range(0, len(stream), 97):
            reader.feed(stream[at : at + 97])
            for frame in iter(reader.take, None):
                MESSAGES.decode(frame)
    except Malformed:
        return REFUSED
    return TAKEN


def greetings(rng):
    listing = played("chouffe")[0].node.listing()
    good = rng.choice([listing, Hello(*[bytes(32)] * 3), Proof(True, bytes(64))])
    try:
        greeting = GREETINGS.decode(spoil_message(rng, GREETINGS.encode(good)))
    except Malformed:
        return REFUSED
    assert GREETINGS.decode(GREETINGS.encode(greeting)) == greeting
    return TAKEN


def messages(rng):
    """One peer of a live table spoils some of what it sends, and signs it truly."""
    world = World(rng.choice([*GAMES.values(), ShortChouffe]), rng.random())
    laptops = [world.open("ann", seats=4), *map(world.join, ("bob", "cat", "dan"))]
    crook, share = rng.choice(laptops), rng.choice([0.003, 0.03, 0.3])
    honest = [laptop for laptop in laptops if laptop is not crook]

    def meddle(laptop, box):
        for sent in box.frames.values() if laptop is crook else ():
            sent[:] = [_lie(rng, crook, f) if rng.random() < share else f for f in sent]

    world.observers.append(meddle)
    world.run_for(rng.uniform(0, 3))
    if rng.random() < 0.5 and not (leaver := rng.choice(honest)).finished:
        world.command(leaver, Leave())
    world.run_for(rng.uniform(2, 12), lambda: all(laptop.finished for laptop in honest))
    for laptop in honest:
        laptop.node.view(), laptop.node.listing()
        for news in laptop.heard(Cheated):
            assert news.cheat.player == crook.name, f"{news.cheat.player} is called a cheat"
    return REFUSED if any(laptop.heard(Cheated) for laptop in honest) else TAKEN


def _lie(rng, crook, frame):
    signer = crook.node.signer
    match MESSAGES.decode(frame):
        case Signed(author, payload) if crook.state and author == crook.state.me:
            payload = spoil_message(rng, payload)
            text = crook.state.roster.table + bytes([author]) + payload
            return MESSAGES.encode(Signed(author, payload, signer.sign("statement", text)))
        case Chartered(charter) if crook.name == "ann" and frame == crook.state.roster.frame:
            charter = spoil_message(rng, charter)
            return MESSAGES.encode(Chartered(charter, signer.sign("charter", charter)))
    return spoil_message(rng, frame)


def discovery(rng):
    ours = announcements.Announcement(
        announcements.Role.SEATED, bytes(32), 4000, bytes(32), "Friday. 🎲", (b"room",)
    )
    good = rng.choice([announcements.response(ours, ["10.0.0.1"]), announcements.question()])
    packet = announcements.read_packet(spoil_bytes(rng, good))
    if packet is None:
        return REFUSED
    responder = Responder(rng)
    responder.publish(announcements.records_of(ours, ["10.0.0.1", "fe80::1"]), 0)
    responder.hear_query(packet, "asker", 0)
    responder.hear_one_shot(packet, "asker", 0)
    announcements.known_instances(packet)
    for heard in announcements.announcements_in(packet):
        assert "\x1b" not in heard.announcement.table and len(heard.announcement.key) == 32
    return TAKEN


def journal(rng):
    """Either the file is damaged, or an entry is, under a good checksum."""
    game = rng.choice(list(GAMES))
    entries = played(game)[0].journal[: rng.randint(3, 60)]
    in_the_file = rng.random() < 0.5
    with tempfile.TemporaryDirectory() as folder:
        stored = Journal.create(home := Home(Path(folder)))
        stored.append(entries if in_the_file else spoil_list(rng, entries, spoil_message), False)
        stored.close()
        if in_the_file:
            stored.path.write_bytes(spoil_bytes(rng, stored.path.read_bytes()))
        journals(home)
        try:
            reopened, found = Journal.reopen(stored.path)
            reopened.close()
            assert not in_the_file or found == entries[: len(found)]
            node = Node.resume(GAMES[game], found, Profile("ann"), 0)
        except Problem:
            assert any(home.journals.iterdir()), "a refused journal is kept"
            return REFUSED
    node.drain(), node.view()
    return TAKEN


def record(rng):
    """Whoever forges a record can seal it anew."""
    game = rng.choice(list(GAMES))
    laptop = played(game)[0]
    if rng.random() < 0.2:
        forged = spoil_bytes(rng, laptop.record)
    else:
        entries = spoil_list(rng, entries_of(laptop.record), spoil_message)
        forged = seal(entries, Signer(bytes(32)))
    try:
        verdict = Playback(read_record(forged), GAMES[game]).verdict
    except Problem:
        return REFUSED
    assert (verdict.digest, verdict.outcome) == (laptop.last_word.digest, laptop.last_word.outcome)
    return TAKEN


def stdin(rng):
    world, laptops = table(2, rng.choice(list(GAMES)), seed=rng.random(), people=True)
    laptop, reader, fate = mover(world, laptops), orders.LineReader(), REFUSED
    for _line in range(20):
        good = rng.choice([*laptop.node.view().moves[:6], {"say": "hello"}, {"bot": None}])
        typed = json.dumps(spoil_value(rng, good), default=bytes.hex).encode()
        for line in reader.feed(rng.choice([typed, spoil_bytes(rng, typed)]) + b"\n"):
            try:
                world.command(laptop, orders.read_order(line))
                fate = TAKEN
            except Problem as problem:
                assert problem.message.english.isprintable()
    world.run_for(1)
    assert not any(each.last_word for each in laptops), world.describe()
    return fate


def settings(rng):
    good = b'version = 1\nname = "kiwi"\nlanguage = "fr"\nbell = false\nguided = ["chouffe"]\n'
    with tempfile.TemporaryDirectory() as folder:
        settings_path(home := Home(Path(folder))).write_bytes(spoil_bytes(rng, good))
        loaded, problem = load_settings(home)
    assert "\x1b" not in (loaded.name or "")
    return REFUSED if problem else TAKEN


TARGETS = {
    target.__name__: target
    for target in (frames, greetings, messages, discovery, journal, record, stdin, settings)
}


def fuzz(name, seed):
    """Under the stand-ins for the cryptography, which are many times faster."""
    try:
        with stand_ins():
            return TARGETS[name](Random(f"{name}/{seed}"))
    except Exception as error:
        error.add_note(f"seed {seed}: python -m tests.fuzz {name} --first {seed} --runs 1")
        raise
