import json

import pytest

from minerador.errors import MineradorError

RULES = """frete('MIDWAY CITY', 30).

local(Site, Words) :- supplier(Site, Words), near(Site, 'Los Angeles, CA', Km), Km =< 50.
first_local(Site) :- local(Site, tire), !.
cheap(Site) :- company(Site), aggregate_all(min(P), offer(Site, _, P, _), Least), Least < 20, \\+ email(Site, _).
size(Site, Size) :- ( fax(Site, _) -> Size = large ; phone(Site, _) *-> Size = small ; Size = none ).
:- table reaches/2.
reaches(A, B) :- reaches(A, C), share_phone(C, B, _).
reaches(A, B) :- share_phone(A, B, _).
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "mine.pl").write_text(RULES)
    (folder / "freight.csv").write_text("site,to,amount\nharbortire.example,CA,30\nvalley.example,,5\n")
    return sorted(folder.iterdir())


def flat(steps):
    return [each for step in steps for each in (step, *flat(step.steps))]


def sources(explanation, kind):
    return {step.goal: step.source for step in flat(explanation.proofs[0].steps) if step.kind == kind}


@pytest.mark.parametrize(
    "goal",
    [
        "ondeComFrete(E, C, _, P, 100)",
        "cheapest(tire, S, N, P, C)",
        "delivered_price(S, N, 'Fresno, CA', T, C)",
        "first_local(S) ; cheap(S)",
        "company(S), size(S, Size)",
        "competitor(A, B)",
        "order_by([desc(P)], offer(S, _, P, _)), once(city(S, C))",
        "limit(2, distinct(S, phone(S, _)))",
        "setof(_C, _S^city(_S, _C), Cities)",
        "reaches('harbortire.example', B)",
    ],
)
def test_explaining_gives_the_answers_of_a_query(shop, own, goal):
    explanation = shop.explain(goal, consult=own, limit=None)
    assert explanation.rows == shop.query(goal, consult=own) != []
    assert all(proof.steps for proof in explanation.proofs)
    assert not [line for line in explanation.lines() if "kb_" in line]


def test_a_proof_goes_down_to_pages_and_lines(shop, own):
    explanation = shop.explain("ondeComFrete(E, C, '155/80R13', P, 60)", consult=own)
    assert sources(explanation, "background") == {"frete('MIDWAY CITY', 30)": "mine.pl:1"}
    assert sources(explanation, "mined")["product_price('harbortire.example', 1000000, 19.0)"] == (
        'http://harbortire.example/products (2026-12-01) "See Touring 155/80R13, 19.00 USD"'
    )
    assert "49 =< 60" in sources(explanation, "test")


def test_a_users_rule_has_its_line_and_a_distance_its_address(shop, own):
    explanation = shop.explain("local(S, tire)", consult=own, limit=1, sandbox=True)
    assert sources(explanation, "rule")["local('harbortire.example', tire)"] == "mine.pl:3"
    assert any("/addresses" in source for source in sources(explanation, "mined").values())
    assert explanation.cut == "rows"


def test_forall_shows_its_cases(shop):
    explanation = shop.explain("forall(fax(S, _), city(S, _))")
    assert [goal.partition("(")[0] for goal in sources(explanation, "mined")] == ["fax", "city"]


def test_of_all_the_candidates_only_the_winner_is_proved(shop, own):
    explanation = shop.explain("cheapest_delivered(tire, 'Los Angeles, CA', S, N, T, C)", consult=own)
    assert list(sources(explanation, "background").values()) == ["freight.csv:3"]
    assert all("valley.example" in goal for goal in sources(explanation, "mined"))
    assert next(iter(sources(shop.explain("aggregate_all(count, company(_), N)"), "more"))) == "2"


@pytest.mark.parametrize(
    ("goal", "unmet"),
    [
        ("industry(S, food), fax(S, F), phone(S, P)", ["fax(S, F)  (such as fax('acme-east.example', _))"]),
        ("ondeComFrete(_, _, '155/80R13', _, 40)", ["ondeComFrete(_, _, '155/80R13', _, 40)", "49 =< 40"]),
        ("cheap('valley.example')", ["cheap('valley.example')", "24.0 < 20  [mine.pl:5]"]),
        ("local(S, zebra)", ["local(S, zebra)", "supplier(_, zebra)  [mine.pl:3]", "sells(_, zebra, _)"]),
    ],
)
def test_with_no_answer_the_first_unmet_condition_is_named(shop, own, goal, unmet):
    explanation = shop.explain(goal, consult=own)
    assert [line.lstrip("└─ ") for line in explanation.lines()][1:] == unmet


def test_the_sandbox_holds_for_proofs(shop):
    with pytest.raises(MineradorError, match="not allowed in the sandbox"):
        shop.explain("assertz(seen)", sandbox=True)


def test_the_command(ask):
    assert (
        'valley.example/phones (2026-12-01) "See +16265550100"' in ask("explain", "phone('valley.example', P)").stdout
    )
    unmet = json.loads(ask("explain", "fax('valley.example', F)", "--format", "jsonl").stdout)["unmet"]
    assert unmet["goal"] == "fax('valley.example', F)"
