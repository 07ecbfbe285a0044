/* Why the knowledge base holds a fact, and what `explain` shows of the shipped rules.
*/

%!  why(+Fact, -Page, -Snippet, -Date) is nondet.
%   Proves a mined fact, such as phone(Site, Number), city(Site, City) or an offer/4, and gives the page that it was
%   read from, the words there, and when the page was fetched.
why(Fact, Page, Snippet, Date) :-
    kb_why(Fact, Page, Snippet, Date).

kb_why(Fact, Page, Snippet, Date) :-
    kb_support(Fact, Site, Field, Subject),
    (   Subject = key(Key)
    ->  kb_structure_text(Site, Key, Value)
    ;   Subject = value(Value)
    ),
    evidence(Site, Field, Value, Page, Snippet, _, _, Date).

:- multifile kb_support/4, kb_quiet/1, kb_rests_on/2, kb_written/2.

kb_support(offer(Site, Name, Price, Currency), Site, products, key(Product)) :-
    kb_offer(Site, Product, Name, Price, Currency).
kb_support(naics(Site, Code), Site, naics, value(Code)) :-
    kb_naics(Site, Code).
kb_support(cnae(Site, Code), Site, cnae, value(Code)) :-
    kb_cnae(Site, Code).

% A proof leaves these goals out, with all that they look up.
kb_quiet(folded(_, _)).
kb_quiet(converted(_, From, To, _)) :-
    From == To.
kb_quiet(kb_candidates(_, _)).
kb_quiet(kb_company(_)).
kb_quiet(kb_fits(_, _, _)).
kb_quiet(kb_like(_, _)).
kb_quiet(kb_narrow(_, _)).

% The mined facts behind a goal that reads an index.
kb_rests_on(nearest_branch(Site, _, Address, _), city(Site, Address, City)) :-
    city(Site, Address, City).
kb_rests_on(located(Site, Town, _, _), city(Site, Address, City)) :-
    city(Site, Address, City),
    kb_like(Town, City).
kb_rests_on(sells(Site, _, Product), product_name(Site, Product, Name)) :-
    product_name(Site, Product, Name).
kb_rests_on(matches(Site, _, Product), product_name(Site, Product, Name)) :-
    product_name(Site, Product, Name).
kb_rests_on(product_match(Site, _, Product, _), product_name(Site, Product, Name)) :-
    product_name(Site, Product, Name).
kb_rests_on(kb_address_key(Site, Address, _), street(Site, Address, Street)) :-
    street(Site, Address, Street).
kb_rests_on(kb_hours(Site, _, _), opening_hours(Site, Hours)) :-
    opening_hours(Site, Hours).
kb_rests_on(kb_firm_key(Site, Key), Fact) :-
    (   sub_atom(Key, 0, _, _, tax)
    ->  tax_id(Site, Number),
        Fact = tax_id(Site, Number)
    ;   legal_name(Site, Name),
        street(Site, Address, Street),
        kb_phrase(Street, Phrase),
        once(sub_atom(Key, _, _, _, Phrase)),
        member(Fact, [legal_name(Site, Name), street(Site, Address, Street)])
    ).
kb_rests_on(kb_listed_freight(Site, _, _, _), column(Site, Name, Value)) :-
    column(Site, Name, Value).

% A private fact as its user knows it.
kb_written(kb_placed(Table, _, Place, Value), Fact) :-
    Fact =.. [Table, Place, Value].
kb_written(kb_unknown_freight(Site, Served), freight(Site, Served, null, null)).
kb_written(kb_naics(Site, Code), naics(Site, Code)).
kb_written(kb_cnae(Site, Code), cnae(Site, Code)).
