/* Why the knowledge base holds a fact.
*/

%!  why(+Fact, -Page, -Snippet, -Date) is nondet.
%   Proves a mined fact, such as phone(Site, Number), city(Site, City) or an offer/4, and gives the page that it was
%   read from, the words there, and when the page was fetched.
why(Fact, Page, Snippet, Date) :-
    kb_support(Fact, Site, Field, Subject),
    (   Subject = key(Key)
    ->  kb_structure_text(Site, Key, Value)
    ;   Subject = value(Value)
    ),
    evidence(Site, Field, Value, Page, Snippet, _, _, Date).

:- multifile kb_support/4.

kb_support(offer(Site, Name, Price, Currency), Site, products, key(Product)) :-
    kb_offer(Site, Product, Name, Price, Currency).
