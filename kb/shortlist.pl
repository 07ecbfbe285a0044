/* What the stored pages say, and which companies are alike. The index that `search` and `similar` use decides.
*/

:- multifile kb_provider/2, kb_stand_alone/3.
:- dynamic kb_stand_alone/3.

kb_provider(mentioning, 'minerador.answers.pages.serving:mentioning').
kb_provider(pages, 'minerador.answers.pages.serving:pages').
kb_provider(passage, 'minerador.answers.pages.serving:passage').
kb_provider(lookalikes, 'minerador.answers.pages.serving:lookalikes').

%!  search(?Site, +Words) is nondet.
%   One of the company's stored pages has all the words, in any inflection. A phrase goes in double quotes, as in
%   '"ISO 13485" titanium'. One answer for each company.
search(Site, Words) :-
    kb_served(mentioning, [Words], [Site]).

%!  search(?Site, +Words, -Page, -Snippet) is nondet.
%   Each page that has the words, the best first, with the passage that shows them.
search(Site, Words, Page, Snippet) :-
    kb_served(pages, [Words], [Site, Key]),
    kb_served(passage, [Words, Key], [Page, Snippet]).

%!  similar(?Site, ?Other, -Score) is nondet.
%   The 100 companies most like a site, or like a list of sites, the best first. Score runs from 0 to 1. Given both
%   sites, it scores that pair, however unlike.
similar(Site, Other, Score) :-
    (   is_list(Site)
    ->  kb_similar(Site, Other, Score)
    ;   var(Site),
        nonvar(Other)
    ->  kb_similar([Other], Site, Score)
    ;   company(Site),
        kb_similar([Site], Other, Score)
    ).

kb_similar(Examples, Other, Score) :-
    forall(member(Example, Examples), company(Example)),
    (   var(Other)
    ->  Among = null
    ;   Among = [Other]
    ),
    kb_served(lookalikes, [Examples, Among], [Other, Score]).

%!  competitor(?Site, ?Other, -Score) is nondet.
%   The answers of competitor/2, the most alike first, with the score of similar/3.
competitor(Site, Other, Score) :-
    (   var(Site),
        nonvar(Other)
    ->  kb_ranked_competitor(Other, Site, Score)
    ;   company(Site),
        kb_ranked_competitor(Site, Other, Score)
    ).

kb_ranked_competitor(Site, Other, Score) :-
    findall(Other, competitor(Site, Other), Others),
    Others \== [],
    kb_served(lookalikes, [[Site], Others], [Other, Score]).

kb_stand_alone(Name, _, _) :-
    memberchk(Name, [mentioning, pages, lookalikes]),
    throw(error(existence_error(index, pages), context(_, 'an exported file has no pages; use minerador query'))).
