"""Lets a user's field keep its name when a later version ships a field, predicate or element of that name."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from minerador.ontology import Field

# The names of the first release. None is ever added: that would refuse a file that was good when it was written.
RESERVED = frozenset(
    """
    aPartirDe activities activity address address_country addresses alias aliases bairro campo caracteristicas
    catalogoCortado catalogue_cut categoria cidade city column columns coluna company company_name complement
    complemento comunicacao confianca contato correcao country data descricao description disponibilidade district
    email emails empresa empresas endereco especializacao evidence evidencia extra fax faxes gtin guess guesses
    identificacaoFiscal industry legal_name marca metodo moeda name nomeAtividade nomeColuna nomeEmpresa nomeProduto
    nomeRamo ontologia outroSite pagina pais paisEmpresa palavras palpite parcelas phone phones postcode preco
    precoAnterior precoParcela precoUnitario product product_availability product_brand product_currency
    product_features product_from_price product_gtin product_instalment_price product_instalments product_kind
    product_name product_old_price product_price product_sku product_specialization product_unit product_unit_price
    product_url products produto ramo razaoSocial reason redeSocial region rotulo site sku social_profile
    social_profiles status street tax_id tax_ids telefone titulo trecho uf unidade url valor via whatsapp zpt
    """.split()
)
_PREFIX = "shipped_"


def came_later(field: Field) -> bool:
    """Whether it is a shipped field, or a part of one, that the first release did not have."""
    return field.shipped and (field.predicate or field.name) not in RESERVED


def names_used(field: Field) -> set[str]:
    return {field.name, field.predicate or field.name, *field.xml_path}


def making_way(fields: Iterable[Field], own: Collection[Field]) -> list[Field]:
    """The fields less those whose names `own` takes. A predicate or element that it takes gets a prefix."""
    names = {field.name for field in own}
    predicates = {field.predicate for field in own}
    tags = {tag for field in own for tag in field.xml_path}

    def renamed(field: Field) -> Field:
        return replace(
            field,
            predicate=f"{_PREFIX}{field.predicate}" if field.predicate in predicates else field.predicate,
            xml_path=tuple(_PREFIX + tag if tag in tags else tag for tag in field.xml_path),
            parts=tuple(map(renamed, field.parts)),
        )

    return [renamed(field) for field in fields if field.name not in names]
