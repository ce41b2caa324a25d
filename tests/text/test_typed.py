"""Names, numbers and times, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanplay.games.chouffe import typed as chouffe
from lanplay.games.chouffe.boxes import BOXES
from lanplay.games.chouffe.words import label
from lanplay.text import Problem, use_language
from lanplay.text.messages import LANGUAGES
from lanplay.text.typed import (
    choose_name,
    has_words,
    read_language,
    read_number,
    read_seconds,
    read_switch,
)

TABLES = ["Soirée", "Zoé", "Zoe", "L’œuf de Noël", "🎲", "!!", "がき"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("soiree", "Soirée"),
        ("« SOIRÉE »", "Soirée"),
        ("'soire\u0301e'\r", "Soirée"),
        ("l'oeuf de noel", "L’œuf de Noël"),
        ("zoé", "Zoé"),
        ("ZOE", "Zoe"),
        ('"🎲"', "🎲"),
        ("!!", "!!"),
        *((nothing, None) for nothing in ("", "?", "soir", "かき", "soiree" + " " * 5000)),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, meant):
    assert choose_name(typed, TABLES) == meant


def test_an_ambiguous_name_is_refused_with_what_it_could_mean():
    with pytest.raises(Problem, match=r"zoë could mean any of these: Zoé, Zoe\."):
        choose_name("zoë", TABLES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_word_may_be_typed_in_another_language_than_the_screens(language):
    use_language(language)
    typed = ["Oignon", "ui", "onion", "gingembre"]
    assert [choose_name(word, ["onion", "ginger"]) for word in typed] == [*["onion"] * 3, "ginger"]


def test_punctuation_inside_a_number_counts():
    assert choose_name("1.5", ["15"]) is None and choose_name("15.", ["15"]) == "15"


def test_a_search_forgives_accents_and_order():
    assert has_words("Jouer le Roi de cœur à Zoé", "zoe COEUR")
    assert not has_words("Jouer le Roi de cœur", "dame coeur")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_of_a_box_names_that_box_alone(language):
    use_language(language)
    for box in BOXES:
        assert {chouffe.read_box(name.upper()) for name in chouffe.box_names(box)} == {box}
    assert chouffe.read_boxes(" ".join(map(label, BOXES))) == list(BOXES)
    assert chouffe.read_boxes("carre, paire; Full tweeen") == [
        "twos",
        "pair",
        "four_kind",
        "full_house",
    ]
    assert chouffe.read_boxes("deux, paire") == ["twos", "pair"]
    assert chouffe.read_boxes("deux paires") == ["two_pairs"]


def test_an_unknown_box_is_refused_in_the_words_on_the_screen():
    use_language("fr")
    with pytest.raises(Problem) as refusal:
        chouffe.read_boxes("carotte")
    assert "carotte" in str(refusal.value) and "Brelan, Carré" in str(refusal.value)


def test_dice_to_keep_are_read_in_three_languages():
    for line in ("k 5 2", "K25", "keep 2, 5", "garder 5 2", "2 5 houden"):
        assert chouffe.read_keep(line) == [2, 5]
    assert chouffe.read_keep("k") == []
    assert [chouffe.read_keep(line) for line in ("kleine", "k 7", "25", "k 2 or 5")] == [None] * 4


@pytest.mark.parametrize(
    ("seconds", "forms"),
    [
        (
            30,
            ["30", "30 seconds", "30 Secondes", "30 seconden", "30s", "0:30", "'30 sec.'", "３０"],
        ),
        (120, ["2mn", "2m", "2 min", "2\xa0minuten", "2:00"]),
        (90, ["1m30", "1:30", "1mn30s", "1,5 min", "1 minute et 30 secondes", "0:01:30"]),
        (4500, ["1h15", "1 uur 15", "1:15:00"]),
        (1.5, ["1.5", "1,5"]),
    ],
)
def test_a_time_is_read_in_its_everyday_forms(seconds, forms):
    assert [read_seconds(form) for form in forms] == [seconds] * len(forms)


@pytest.mark.parametrize(
    "typed", ["", "-1", "soon", "1:3", "1:75", "30 30", "30s 1m", "5 ms", "25h", "1.2.3", "nan"]
)
def test_what_is_no_time_is_refused_with_examples(typed):
    with pytest.raises(Problem, match="or a time like 2min or 1:30"):
        read_seconds(typed)


def test_a_number_is_whole_and_within_its_bounds():
    forms = ["1000", " 1 000 ", "1\u202f000", '"1000"', "1_000", "1000."]
    assert [read_number(form, 0, 1000) for form in forms] == [1000] * len(forms)
    for typed in ("1001", "-1", "1.000", "1 0", "", "9" * 5000):
        with pytest.raises(Problem, match="whole number from 0 to 1000"):
            read_number(typed, 0, 1000)


def test_switches_and_languages_have_their_names_in_each_language():
    words = ["Oui", "ja", "NON", "uit", "-1", "2"]
    assert list(map(read_switch, words)) == [True, True, False, False, None, None]
    words = ["francais", "fr_BE.UTF-8", "Nederlands", "anglais", "de"]
    assert list(map(read_language, words)) == ["fr", "fr", "nl", "en", None]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("0159:.,mhs ²٣-") | st.text())
def test_any_text_is_a_time_within_a_day_or_a_problem(typed):
    try:
        assert 0 <= read_seconds(typed) <= 86400
    except Problem as problem:
        assert "is not a number of seconds" in str(problem)
