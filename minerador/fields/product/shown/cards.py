"""From each price to the lines around it, and the name among them. The entries of a list vote on where it stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from minerador.fields.product.outline import Outline, kind_of
from minerador.fields.product.shown.anchors import Anchor
from minerador.fields.product.shown.names import MAX_NAME, TABLE, Name, Names
from minerador.fields.product.shown.records import Slot
from minerador.fields.product.wording import EDGE_MARKS, is_furniture
from minerador.fields.weights import Signs
from minerador.page.dom import Element
from minerador.text import tidy

_MOST_LEVELS = 14
_VOTERS = 10
"""So many cards of a list, evenly spread, vote at most."""
NEAR, WITHIN_SIGHT, _FAR, _LARGEST_CARD = 4, 12, 40, 120
"""In lines."""


class Card(NamedTuple):
    anchor: Anchor
    name: Name | None
    lines: range
    in_list: bool
    element: Element


class _Box(NamedTuple):
    """The widest element around an anchor that holds no other. It is a card if it has a priced twin."""

    anchor: Anchor
    element: Element
    lines: range
    is_card: bool


class _Choice(NamedTuple):
    name: Name
    signs: Signs
    places: tuple[object, object]
    """The kind of its line, and that with its distance from the price."""


def find_cards(outline: Outline, names: Names, anchors: Sequence[Anchor]) -> list[Card]:
    priced = {tag.line.number for anchor in anchors for tag in anchor.tags}
    boxes = [_box_of(outline, anchor, priced) for anchor in anchors]
    lists: defaultdict[Slot, list[int]] = defaultdict(list)
    for index, anchor in enumerate(anchors):
        lists[anchor.slot].append(index)
    cards: dict[int, Card] = {}
    for members in lists.values():
        names_of = _list_names(outline, names, boxes, members)
        cards |= {
            index: _card(boxes[index], name, len(members) > 1) for index, name in zip(members, names_of, strict=True)
        }
    return [cards[index] for index in range(len(anchors))]


def _list_names(outline: Outline, names: Names, boxes: list[_Box], members: list[int]) -> Iterator[Name | None]:
    price_leads = _price_leads(names, [boxes[index] for index in members])

    def choices_of(index: int) -> list[_Choice]:
        return list(_choices(outline, names, boxes, index, len(members) > 1, price_leads))

    voters = {index: choices_of(index) for index in members[:: len(members) // _VOTERS + 1]}
    best = [max(each, key=_score) for each in voters.values() if each]
    votes = Counter(place for choice in best for place in choice.places)
    # Where all agree on a kind of title, the other cards' further lines need no weighing, which halves that work.
    kinds = {kind_of(choice.name.line.element) if choice.name.is_set_off else None for choice in best}
    title = kinds.pop() if len(kinds) == 1 and len(best) == len(voters) else None
    for index in members:
        box = boxes[index]
        if index in voters:
            yield _elected(voters[index], votes, len(voters) - 1, has_voted=True)
        elif title and box.is_card and len(titles := names.of_kind(box.lines, title)) == 1:
            yield titles[0]
        else:
            yield _elected(choices_of(index), votes, len(voters), has_voted=False)


def _box_of(outline: Outline, anchor: Anchor, priced: set[int]) -> _Box:
    element, lines = anchor.tags[0].line.element, range(anchor.first, anchor.last + 1)
    is_apart = False
    for above in (element, *islice(element.iterancestors(), _MOST_LEVELS)):
        span = outline.span(above)
        if span.start < min(anchor.room.start, lines.start) or span.stop > max(anchor.room.stop, lines.stop):
            break
        if len(span) > _LARGEST_CARD:
            break
        element, lines, is_apart = above, range(min(span.start, lines.start), max(span.stop, lines.stop)), True
    siblings = chain(islice(element.itersiblings(preceding=True), NEAR), islice(element.itersiblings(), NEAR))
    twins = (outline.span(each)[:_LARGEST_CARD] for each in siblings if _are_twins(element, each))
    return _Box(anchor, element, lines, is_apart and any(not priced.isdisjoint(span) for span in twins))


def _are_twins(one: Element, other: Element) -> bool:
    if kind_of(one) == kind_of(other):
        return True
    classes = set(one.get("class", "").split())
    return one.tag == other.tag and 2 * len(classes.intersection(other.get("class", "").split())) > len(classes)


def _price_leads(names: Names, boxes: list[_Box]) -> bool:
    """In a plain run of lines the two ends tell whether each name stands after its price."""
    if len(boxes) < 2 or any(len(box.lines) > 1 or box.anchor.tags[0].label for box in boxes):
        return False

    def beside(box: _Box, step: int) -> object:
        number = box.anchor.first + step
        name = next(names.among(range(number, number + 1)), None) if number in box.anchor.room else None
        return name and "like_sentence" not in name.signs and kind_of(name.line.element)

    after = beside(boxes[0], 1)
    return bool(after) and beside(boxes[-1], 1) == after and beside(boxes[0], -1) not in (after, beside(boxes[1], -1))


def _choices(
    outline: Outline, names: Names, boxes: list[_Box], index: int, in_list: bool, price_leads: bool
) -> Iterator[_Choice]:
    """The lines that could name an anchor, with the signs of their place."""
    anchor, _, own, is_card = boxes[index]
    first, label = anchor.first, names.of_tag(anchor.tags[0])
    if price_leads:
        after = islice(names.among(range(anchor.last + 1, min(anchor.room.stop, anchor.last + NEAR))), 1)
        yield from (_Choice(name, Signs(TABLE), ("after", 1)) for name in after)
        return
    far = _FAR if in_list else WITHIN_SIGHT
    inside = list(names.among(own)) if is_card else names.before(range(max(own.start, first - far), first))
    inside += names.among(range(first, min(own.stop, anchor.last + NEAR))) if in_list and not is_card else ()
    is_named = bool(label) or any(name.line.number < first or name.is_set_off for name in inside)
    has_title = any(name.is_set_off for name in inside)
    reach = 0 if has_title else NEAR if is_named and (is_card or label) else far
    start = max(anchor.room.start, boxes[index - 1].lines.stop if index else 0, own.start - reach, first - _FAR)
    found = [*names.before(range(start, own.start)), *inside]
    captions = {
        tag.line.number - 1
        for tag in anchor.tags
        if outline.lines[tag.line.number - 1].text.strip(EDGE_MARKS) == tag.option
    }
    last_heading = max((n.line.number for n in found if "heading" in n.signs and n.line.number < first), default=-1)
    following = boxes[index + 1].anchor if index + 1 < len(boxes) else None
    if following and following.slot != anchor.slot:
        following = None
    if label:
        # A description too may end with the price.
        describes = "faint" in label.signs or label.signs.strengths.get("long", 0) ** 0.5
        yield _Choice(label, Signs(TABLE, on_price_line=1 - describes), ("beside", 0))
    elif is_card and not inside and (pictured := _pictured(boxes[index])):
        yield _Choice(pictured, Signs(TABLE, like_picture=True), ("picture", None))
    for name in found:
        if (number := name.line.number) not in captions:
            has_rival = is_named or name is not found[-1]
            signs = Signs(
                TABLE,
                opens_card=name is (inside or found)[0],
                just_above=number == first - 1,
                after_price=number > first,
                far=0 if is_card and number in own else min(1, max(0, abs(first - number) - NEAR) / _FAR),
                outside_card=number not in own and is_named and (is_card or bool(label)),
                heads_list=number not in own and _heads_list(outline, name, anchor, following, has_rival),
                above_heading=number < last_heading and not (is_card and number in own),
            )
            kind = kind_of(name.line.element), number in own, number > first
            yield _Choice(name, signs, (kind, (kind, first - number)))


def _heads_list(outline: Outline, name: Name, anchor: Anchor, following: Anchor | None, has_rival: bool) -> bool:
    """Whether a line is outside the element that holds the next entry too, or that entry has no line like it."""
    if not following:
        return False
    spans = map(outline.span, islice(anchor.tags[0].line.element.iterancestors(), _MOST_LEVELS))
    if name.line.number < next((span.start for span in spans if following.first in span), 0):
        return True
    between = outline.lines[max(anchor.last + 1, following.first - _FAR) : following.first]
    return has_rival and kind_of(name.line.element) not in {kind_of(line.element) for line in between}


def _score(choice: _Choice) -> float:
    return choice.name.score + choice.signs.score


def _elected(choices: list[_Choice], votes: Counter[object], others: int, *, has_voted: bool) -> Name | None:
    if len(choices) < 2 or not others:
        return max(choices, key=_score).name if choices else None
    own = max(choices, key=_score).places if has_voted else ()

    def with_votes(choice: _Choice) -> float:
        share = sum(votes[place] - (place in own) for place in choice.places) / (len(choice.places) * others)
        return choice.name.score + choice.signs.plus(usual_place=share).score

    return max(choices, key=with_votes).name


def _card(box: _Box, name: Name | None, repeated: bool) -> Card:
    anchor, lines = box.anchor, box.lines
    if name and not (box.is_card and name.line.number in lines):
        stop = lines.stop if box.is_card or repeated else min(lines.stop, anchor.last + NEAR)
        lines = range(min(anchor.first, name.line.number), max(stop, name.line.number + 1))
    return Card(anchor, name, lines, box.is_card or repeated, box.element)


def _pictured(box: _Box) -> Name | None:
    """A card with no words but its price is named by its picture."""
    alts = (tidy(image.get("alt", "")) for image in islice(box.element.iter("img"), 3))
    alt = next((alt for alt in alts if " " in alt and not is_furniture(alt)), None)
    return Name(alt[:MAX_NAME], box.anchor.tags[0].line, Signs(TABLE), 0) if alt else None
