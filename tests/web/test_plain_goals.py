import pytest

from minerador.web.plain_goals import in_words


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (r"matches('a.example', 'baker\'s flour, white', 7)", "It matches “baker's flour, white”"),
        ("quote('a.example', 7, 'Reno, NV', 'USD', 20.0, 19.0, 'USD', 11.5, 30.5)", "It costs 30.50 USD delivered"),
        ("quote('a.example', 7, null, null, 1900.0, null, null, null)", "It costs 1,900.00"),
        ("quote('a.example', 7, null, null, null, null, null, null)", "No price is known"),
        ("rounded(249.9*0.18, 'USD', 44.98)", "249.90 × 0.18 = 44.98 USD"),
        ("rounded(10.0*(1+20/100), 'GBP', 12.0)", "10.0 × (1 + 20 ÷ 100) = 12.00 GBP"),
        ("freight('a.example', null, 5.0, 'EUR')", "5.00 EUR to anywhere"),
        ("freight('a.example', 'Reno', dear, null)", "dear to Reno"),
        ("49.5 =< 60.0", "49.5 is within your limit of 60"),
        ("certified('a.example')", None),
    ],
)
def test_goals_in_words(goal, words):
    assert in_words(goal) == words
