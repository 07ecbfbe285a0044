import pytest

from minerador.errors import MineradorError
from minerador.knowledge.answers import SANDBOX_ROWS


def test_every_shipped_predicate_is_allowed(shop):
    for predicate in shop.predicates():
        goal = f"fail, {predicate.name}({', '.join('_' * predicate.arity)})"
        assert shop.query(goal, sandbox=True) == [], predicate


@pytest.mark.parametrize(
    "goal",
    [
        "aggregate_all(count, company(_), N)",
        "order_by([asc(P)], offer(S, _, P, 'USD'))",
        "distinct(C, city(_, C))",
        "near(S, 'Los Angeles, CA', Km), why(phone(S, _), Page, _, _)",
        "findall(P, offer(_, _, P, _), _Ps), sum_list(_Ps, Sum), format(atom(Text), '~2f', [Sum])",
        "setof(E, _C^cidade(E, _C), Es)",
    ],
)
def test_ordinary_goals_answer_the_same(shop, goal):
    assert shop.query(goal, sandbox=True) == shop.query(goal) != []


@pytest.mark.parametrize(
    "goal",
    [
        "assertz(company(fake))",
        "assert(company(fake))",
        "retractall(company(_))",
        "forall(true, retract((company(_) :- _)))",
        "maplist(asserta, [frete(x, 1)])",
        "set_prolog_flag(float_overflow, error)",
        "use_module(library(clpfd))",
        "op(700, xfx, is_a)",
        "nb_setval(x, 1)",
        "gensym(a, X)",
        "halt",
        "assertion(throw(format('~@', [make_directory(Path)])))",
        "make_directory(Path)",
        "open(Path, write, _)",
        "mined:make_directory(Path)",
        "kb_host_call(a, _)",
        "minerador_wire:host([tidy], _)",
        "atom_to_term('true', Goal, _), call(Goal)",
        "format(atom(_), '~@', [make_directory(Path)])",
        "format(atom(_), '~W', [x, [portray_goal(assertz)]])",
        "print_message(error, format('~@', [make_directory(Path)]))",
    ],
)
def test_a_goal_that_could_change_anything_is_refused(shop, tmp_path, goal):
    with pytest.raises(MineradorError, match="sandbox"):
        shop.query(f"{goal}, Path = Path", Path=str(tmp_path / "made"), sandbox=True)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "ball", ["format('~@', [Goal])", "error(format('~@', [Goal]), _)", "error(type_error(a, b), Goal)"]
)
def test_an_exception_is_not_a_way_to_run_a_goal(shop, tmp_path, ball):
    with pytest.raises(MineradorError):
        shop.query(f"Goal = make_directory(Path), throw({ball})", Path=str(tmp_path / "made"), sandbox=True)
    assert not (tmp_path / "made").exists()


def test_rows_size_and_memory_are_limited(shop):
    many = shop.query("between(1, inf, X)", limit=None, sandbox=True)
    assert (len(many), many.cut) == (SANDBOX_ROWS, "rows")
    assert shop.query("format(atom(X), '~*c', [1000000, 0'x]), repeat", sandbox=True).cut == "size"
    with pytest.raises(MineradorError, match="memory"):
        shop.query("length(_, 100000000)", sandbox=True)


def test_a_users_rules_work_and_what_a_trusted_goal_asserts_stays_out(new_kb, file):
    kb = new_kb()
    file("kb/background/mine.pl", "local(S) :- city(S, 'Dayton').")
    kb.query("assertz(city(other, 'Dayton'))")
    assert len(kb.query("local(S)")) == 2
    assert kb.query("local(S)", sandbox=True) == [{"S": "valley.example"}]
