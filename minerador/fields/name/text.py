"""Cuts what may be a company's name out of titles, copyright lines, captions and sentences."""

import re
from collections.abc import Iterator
from itertools import islice

from minerador.fields.name.domain import SOME_WORDS, START_OF_LABEL, likeness
from minerador.fields.name.value import MAX_NAME_LENGTH, has_legal_form, name_key, squash
from minerador.words import WORD, Cues, cues, words_of

MAX_NAME_WORDS = 9
MAX_MENTIONS = 40

COPYRIGHT = re.compile(r"©|\([cC]\) ?\d{4}|Copyright|copyright \d|COPYRIGHT")
SEPARATOR = re.compile(r" [-–—/~>l*+]{1,3} |[|•·»«›●★✦]|::| ?: | [-–—]|[-–—] |—")

_NOTICE = re.compile(
    r"©|ⓒ|\(c\)|\bcopyright(?:ed|s)?\b|(?<![\w-])(?:19|20)\d\d(?: ?[-–,/] ?(?:\d{4}|\d\d|present)\b)*", re.I
)
_PHRASE_END = re.compile(r", (?![A-Z][\w.]{1,4}$)| \(| (?:is|in|em|en|at|aus|à|from|by|@|é) |\. (?=[A-Z][a-z]+ )")
_TWO_YEARS = re.compile(r"((?:19|20)\d\d) ((?:19|20)\d\d) [A-Z]")
_NO_NAME = re.compile(r"\{\{|@\w|\.(?:png|jpe?g|gif|svg|webp|html?|php)$")
_PHONE = re.compile(r"\d{3}[-. ]\d{4}")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{4})\. |(?<=\bInc\.)[ ,]|(?<=\b(?:Ltd|LLC|Lda))\. | \. |\b\d{3}[-.)]|\(")
_NO_END_OF_NAME = re.compile(r"-\w| [a-z]+ (?:to|by)\b|\.? \d{4}")
"""What follows "Co" in "Co-op", "Limited" in "Limited time to…" and "CO" in "Denver, CO 80202"."""
_NAME_AFTER_FORM = re.compile(r"(?: (?:(?:et|de|du|&) )?[A-ZÀ-Þ][\w'’-]*){1,6}")
_MARKS = re.compile(r"[®™℠]|\((?:R|TM)\)")
_GIVEN_NAME = re.compile(r"[A-Z][a-z]{2,} $")
_GLUED_BEFORE = re.compile(r"[\w@./#]$")
_GLUED_AFTER = re.compile(r"[\w@]|\.\w")
_OPENINGS = ("name.greeting", "name.lead_in")
_EDGES = ' ,;:|-–—_*•·»«›>"“”/@!'


def title_parts(title: str, labels: tuple[str, ...] = ()) -> list[str]:
    """The pieces between a title's separators."""
    parts = []
    for piece in SEPARATOR.split(title[:400]):
        # The domain shows when a word such as "Contact" belongs to the name.
        is_whole = squash(piece) in labels
        parts.append(_MARKS.sub("", piece).strip(_EDGES) if is_whole else trim(piece))
    return list(filter(None, parts))


def trim(text: str) -> str:
    """The text without trade marks, edge punctuation and words such as "Welcome to"."""
    text = _MARKS.sub("", text).strip(_EDGES).lstrip(". ")
    if not (words := words_of(text)):
        return ""
    has_padding = words[0] in cues(*_OPENINGS).first_words or words[-1] in cues("name.tail").last_words
    if has_padding and text not in cues("name.page") and (rest := _without_padding(text, words)):
        return trim(rest)
    is_abbreviated = text.endswith(".") and len(words[-1]) < 5 and words[-1] not in ("llc", "gmbh", "llp")
    return " ".join((text if is_abbreviated and has_legal_form(text) else text.rstrip(". ")).split())


def _without_padding(text: str, words: list[str]) -> str | None:
    tokens = list(WORD.finditer(text))
    if len(tokens) != len(words):
        return None
    for start, end in cues(*_OPENINGS).spans(words)[:1]:
        if start == 0 and end < len(words):
            return text[tokens[end].start() :]
    if " ".join(words[-2:]) in cues("name.no_tail"):
        return None
    tails = (start for start, end in cues("name.tail").spans(words) if end == len(words))
    return text[: tokens[next(tails, 0)].start()]


def names_within(part: str, labels: tuple[str, ...]) -> Iterator[str]:
    """The thesis's trimming: the name opens a longer text, or is the piece of it that resembles the domain."""
    pieces = _PHRASE_END.split(part)
    is_list = part.count(", ") > 1
    for at, piece in enumerate(map(trim, pieces) if len(pieces) > 1 else ()):
        # A list of keywords shares a word with the domain as often as a name does.
        if (not at and " " in piece and not is_list) or likeness(piece, labels) >= (
            START_OF_LABEL if is_list else SOME_WORDS
        ):
            yield piece


def why_no_name(text: str) -> str | None:
    has_form_of_name = 2 <= len(text) <= MAX_NAME_LENGTH and any(map(str.isalpha, text)) and not _NO_NAME.search(text)
    if not has_form_of_name or (_PHONE.search(text) and not has_legal_form(text)):
        return "it has not the form of a name"
    return (
        "it names a page or a template" if text in cues("name.page", "name.placeholder", "name.legal_forms") else None
    )


def copyright_holders(line: str) -> Iterator[str]:
    """The name after the copyright notice or, when none follows, the one before it."""
    notice = COPYRIGHT.search(line)
    if not notice:
        return
    before, after = line[max(0, notice.start() - 150) : notice.start()], line[notice.start() : notice.start() + 250]
    stops = cues("name.rights", "owner.credit")
    # Years run forwards, so in "© 2024 1908 Cafe" the second is part of the name.
    years = _TWO_YEARS.search(after)
    year = years[2] + " " if years and years[2] < years[1] else ""
    after = _NOTICE.sub("|", after)
    parts = title_parts(_until(after, stops).lstrip("|., "))
    holder = next((part for part in parts if part not in cues("hours.months")), "")
    holder = trim(_SENTENCE_END.split(holder)[0])
    if not why_no_name(holder):
        yield year + holder
        if ", " in holder:
            yield trim(holder.partition(", ")[0])
    elif not cues("owner.credit").found_in(before):
        yield from title_parts(_until(_NOTICE.sub("|", before), stops))[-1:]


def without_logo_words(caption: str) -> str:
    """`Harbor Tire logo` and `Logo da Harbor Tire` give `Harbor Tire`."""
    kept = WORD.sub(lambda word: "|" if word[0] in cues("name.logo") else word[0], caption)
    return re.sub(r"^\| (?:of|for|d[aeou]|von|di) ", "", kept)


def names_with_legal_form(line: str) -> Iterator[str]:
    """The thesis's algorithm 3.5: each run of capitalised words that ends in a legal form, or in "Company"."""
    tokens, words = list(WORD.finditer(line)), words_of(line)
    if len(tokens) != len(words):
        return
    passed = 0
    for start, end in cues("name.legal_forms", "name.endings").spans(words):
        is_common_word = end - start == 1 and tokens[start][0].islower() and len(words[start]) not in (3, 4)
        if start < passed or is_common_word:
            continue
        passed, first, stop = end, _start_of_name(line, tokens, start), tokens[end - 1].end()
        if first < start and not line[tokens[first].start() : tokens[start].start()].strip("0123456789., "):
            continue  # As in "£24.00 inc VAT".
        if first < start and not _NO_END_OF_NAME.match(line, stop):
            stop += line[stop : stop + 1] in (".", ")")
            yield trim(line[tokens[first].start() : stop])
            # The first word of a sentence has its capital whether or not it is part of the name.
            if first == 0 and start > 2 and re.match(r"\w+ [A-Z]", line) and line[stop + 1 : stop + 2].islower():
                yield trim(line[tokens[1].start() : stop])
        elif words[start] in cues("name.leading_legal_forms") and (rest := _NAME_AFTER_FORM.match(line, stop)):
            yield line[tokens[start].start() : rest.end()]


def without_legal_form(name: str) -> str | None:
    """`Harbor Tire` for `Harbor Tire, Inc.`; None for `Harbor & Co.`, which is not whole without it."""
    tokens, words, core = list(WORD.finditer(name)), words_of(name), name_key(name)
    if not has_legal_form(name) or len(tokens) != len(words):
        return None
    if words[0] in cues("name.leading_legal_forms"):
        return name[tokens[1].start() :]
    starts = (tokens[start].start() for start, _ in cues("name.legal_forms").spans(words))
    bare = next((text for start in starts if name_key(text := name[:start].rstrip(" ,-–(")) == core), "")
    last = bare.rpartition(" ")[2]
    return bare if bare and last != "&" and last not in cues("name.connectors") else None


def writes_alone(text: str, name: str) -> bool:
    """Whether a text writes the name with no legal form, and not as part of a web address or of a person's name."""
    for match in islice(re.finditer(re.escape(name), text, re.I), MAX_MENTIONS):
        before, after = text[max(0, match.start() - 20) : match.start()], text[match.end() : match.end() + 30]
        neighbours = words_of(after.partition("\n")[0])[:4]
        has_form = cues("name.legal_forms").opens(neighbours)
        has_form = has_form or cues("name.leading_legal_forms").among(words_of(before)[-1:])
        is_surname = " " not in name and _GIVEN_NAME.search(before)
        is_glued = _GLUED_BEFORE.search(before) or _GLUED_AFTER.match(after)
        if not (has_form or is_surname or is_glued or match[0].islower()):
            return True
    return False


def phrase_spelling(line: str, label: str) -> str | None:
    """The words of a line that spell a domain label: `Harbor Tire` for `harbortire`."""
    tokens = list(WORD.finditer(line))
    parts = squash("\n".join([token[0] for token in tokens])).split("\n")
    for first, part in enumerate(parts):
        if not part or not label.startswith(part):
            continue
        spelt = ""
        for last in range(first, min(first + MAX_NAME_WORDS, len(parts))):
            spelt += parts[last]
            start, end = tokens[first].start(), tokens[last].end()
            in_address = line[start - 1 : start] in ("@", ".", "/", "#") or re.match(r"@|\.\w", line[end : end + 2])
            if spelt == label and not in_address and not line[start:end].islower():
                return line[start:end]
    return None


def _until(text: str, stops: Cues) -> str:
    tokens = list(WORD.finditer(text))
    start = next((start for start, _ in stops.spans(words_of(text))), len(tokens))
    return text[: tokens[start].start()] if start < len(tokens) else text


def _start_of_name(line: str, tokens: list[re.Match[str]], form: int) -> int:
    """Walks back from a legal form over capitalised words and the small words between them."""
    first = form
    for index in range(form - 1, max(-1, form - 1 - MAX_NAME_WORDS), -1):
        word = tokens[index][0]
        if _NOTICE.fullmatch(word) or not _joins_name(line, tokens, index, form):
            break
        if not word.islower():
            first = index
        elif line[tokens[index].start() - 1] in ".'’" and len(word) < 4:
            continue  # As in "F.lli" and "Ann's".
        elif word not in cues("name.connectors") or word in cues("name.prepositions"):
            break
    return first


def _joins_name(line: str, tokens: list[re.Match[str]], index: int, form: int) -> bool:
    """Whether the punctuation after a word can stand inside a name."""
    gap = line[tokens[index].end() : tokens[index + 1].start()]
    if gap in (", ", ",", " - ", " – ") and index == form - 1:
        return True
    if gap == ", ":
        # As in "Reed, Stone & Vale LLP".
        return bool(re.search(r" (?:&|e|and|y|et) ", line[tokens[index].end() : tokens[form].start()]))
    return gap in (" ", " & ", "&", "-", "'", "’", " + ", ".") or (gap == ". " and len(tokens[index][0]) < 4)
