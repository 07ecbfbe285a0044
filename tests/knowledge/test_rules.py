import os
import subprocess

from minerador.knowledge.prolog.swipl import find_swipl
from minerador.knowledge.terms import call
from minerador.resources import resource


def swipl(goal, *files, **environment):
    line = [find_swipl(), "--on-error=status", "--on-warning=status", "-g", goal, "-t", "halt", *map(str, files)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False)


def test_the_plunit_tests_pass(exported):
    ran = swipl(call("consult", str(resource("kb", "tests", "rules.plt"))) + ", run_tests", exported)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "tests passed" in ran.stdout + ran.stderr


def test_plain_swipl_loads_the_export_without_a_word_in_the_c_locale(exported):
    ran = swipl(
        "list_undefined, cidade('Pneu Sol Ltda', C), atom_codes(C, [_, Code|_]), print(Code)", exported, LC_ALL="C"
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, str(ord("ã")), "")


def test_every_documented_predicate_exists(shop):
    for predicate in shop.predicates():
        goal = "functor(_Head, Name, Arity), predicate_property(_Head, dynamic)"
        assert shop.query(goal, Name=predicate.name, Arity=predicate.arity), predicate
        assert predicate.doc
