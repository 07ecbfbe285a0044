from minerador import Address, Company
from minerador.knowledge.firms import firm_keys


def keys(legal_name, street):
    return firm_keys(Company("a.example", legal_name=legal_name, addresses=(Address(street, city="Leeds"),)))


def test_one_firm_is_known_by_its_door_however_that_is_spelt():
    assert keys("Marlow Timber Ltd", "4 Canal Rd") == keys("Marlow Timber Limited", "4 Canal Road")
    assert keys("Marlow Timber Ltd", "4 Canal Rd") != keys("Marlow Timber Ltd", "5 Canal Rd")
