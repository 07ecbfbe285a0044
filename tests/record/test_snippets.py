from minerador.fields.claim import snippet_around


def test_a_snippet_holds_the_value_among_whole_words():
    text = "tyres " * 50 + "555-0142" + " brakes" * 50
    assert set(snippet_around(text, 300, 308).split()) == {"tyres", "555-0142", "brakes"}
    assert snippet_around("Call 555-0142 now", 5, 13) == "Call 555-0142 now"
