/* Which products are the thing asked for. The matcher in minerador/answers decides, for `find` and `buy` as well.
*/

:- multifile kb_provider/2, kb_stand_alone/3, kb_product_text/5, kb_company_text/2.
:- discontiguous kb_product_text/5, kb_company_text/2.
:- dynamic kb_stand_alone/3.

kb_provider(products, 'minerador.answers.serving:products').
kb_provider(companies, 'minerador.answers.serving:companies').

%!  product_match(?Site, +Words, ?Product, ?Match) is nondet.
%   Product is the key of a product that has the words. Match is same if it is the thing that they name, likely if it
%   may be, and related if it is an accessory, part, service, flavour or other size of it.
product_match(Site, Words, Product, Match) :-
    kb_match(Site, Words, Product, Match).

kb_match(Site, Words, Product, Match) :-
    kb_served(products, [Words], [Site, Product, Match]).

%!  sells(?Site, +Words, -Product) is nondet.
%   Product is the key of a product that is the thing that the words name, whatever their case, accents or plural. A
%   product kind is found by any of its names, so pneu finds tyres.
sells(Site, Words, Product) :-
    kb_match(Site, Words, Product, Match),
    Match \== related.

%!  supplier(?Site, +Words) is nondet.
%   The company sells the thing. One answer for each company.
supplier(Site, Words) :-
    findall(Site, sells(Site, Words, _), Found),
    sort(Found, Sites),
    member(Site, Sites).

%!  mentions(?Site, +Words) is nondet.
%   The company's names, site, description and industry have all the words between them.
mentions(Site, Words) :-
    kb_served(companies, [Words], [Site]).

%!  matches(?Site, +Words, -Product) is nondet.
%   Each product that has the words, related ones too; and, with Product = null, each company that mentions them but
%   lists no such product.
matches(Site, Words, Product) :-
    kb_match(Site, Words, Product, _).
matches(Site, Words, null) :-
    mentions(Site, Words),
    \+ kb_match(Site, Words, _, _).

% An exported file has no matcher to ask. It knows the head of each name, and the nouns that are subordinate to it.
kb_stand_alone(products, [Words], [Site, Product, Match]) :-
    kb_needs(Words, Needs),
    kb_product_text(Site, Product, Text, Head, Lesser),
    kb_meets(Needs, Text),
    (   kb_meets_one(Needs, Lesser),
        \+ kb_meets_one(Needs, Head)
    ->  Match = related
    ;   Match = same
    ).
kb_stand_alone(companies, [Words], [Site]) :-
    kb_needs(Words, Needs),
    kb_company_text(Site, Text),
    kb_meets(Needs, Text).

kb_meets_one(Needs, Text) :-
    member(Need, Needs),
    kb_holds_one(Need, Text).
