"""Finds the title in its definition, so that the parser need only see what is said of it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rapidfuzz import fuzz

from entailgraph.graph.names import key, plain_words, split_head, split_qualifier
from entailgraph.graph.plurals import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.fragments import as_statement


class Subject(Enum):
    TITLE = auto()
    OTHER_NAME = auto()  # the same thing, under another name or as a pronoun
    OTHER_THING = auto()
    ABSENT = auto()  # a glossary's "a library for parsing XML"


@dataclass(slots=True)
class Frame:
    """A sentence as: In mathematics, | a graph, or network, | is | a structure that..."""

    subject: Subject
    text: str  # for the parser, with a pronoun in place of the subject
    mention: str = ""  # the subject as written, with its article
    names: tuple[str, ...] = ()  # the parts of the subject
    called: tuple[str, ...] = ()  # those of them that the sentence gives as its names
    domain: str = ""
    plural: bool = False
    subject_text: str = ""  # all that stands before the verb
    apposition: str = ""  # "Ada Lovelace, an English mathematician, wrote..."


_ADVERB = r"(?:(?:\w+ly|also|often|sometimes|now|most|best|still) )*"
_COPULA = re.compile(
    rf"[,:]? (?:(?:is|are|was|were|ha(?:s|ve) been|(?:can|may) {_ADVERB}be) {_ADVERB}"
    r"(?:(?:known|defined|intended|designed) to be|(?:first |originally )?used as the name (?:of|for)|"
    r"used (?:today )?to (?:refer to|describe|denote|mean|indicate)"
    r"|(?:defined|regarded|classified|described) as"
    r"|considered(?: to be| as)?)"
    rf"|(?:may |can )?{_ADVERB}(?:(?:refers?|referred) {_ADVERB}to(?! (?:\w+ly )?(?:as|by|in) )"
    r"|denotes|means(?! of| that)|meant(?! to| for| that)|describes|(?<=[ny] )(?:mean|denote))"
    r"|serve[sd] as|became(?: in \d{4})?|(?:is|was) (?:best known as(?= an? | the )|known as(?= one of ))|"
    r"(?:forms?|constitutes?)(?= one of| an? )|(?P<be>is|are|was|were))[,:]? "
)
_DATED = re.compile(
    rf"{_ADVERB}(?:from|between|until|till|since|in|during|for|at|as of)\b[^,]{{2,45}}?(?:, |(?<=\d) (?=an? |the ))"
    r"|(?:along|together) with [^,]{2,45}, "
)
_INSERTION = re.compile(r"(?!an? |the |one of )[^,]{2,60}, ")
_CLAUSE = re.compile(
    r"\b(?:that|which|who|whose|where|when|if|whether|because|while|how|what|as it|as he|as she)\b[^,]*$"
)
_INSERTED_CLAUSE = re.compile(r", (?:which|who|whose) [^,]*$")
_LISTED = r"(?!an? )(?:(?! is | are )[\w ]){2,30}"
_OPENING = re.compile(
    r"(?:(?:In|Within) (?:the (?:field|context|study|area|sport|game)s? of )?(?P<domain>[^,]{2,60}?)"
    rf"(?:(?:, {_LISTED})+,? (?:and|or) {_LISTED})?"
    r"|(?:According to|As|For|Under|At|On|From|During|Since|Among|Founded|Established|Located|Born|Built|Formed"
    r"|Released|Situated) [^,]{2,80}|[A-Z]\w+ally(?: speaking)?|Today|However), (?:(?:and|or) [^,]{2,40}, )?"
)
_UNMARKED_OPENING = re.compile(
    r"(?:In|During|Within|For|Sometimes|Originally)\b[^.]{0,80}?,? (?=(?P<article>the (?:term|word) |an? )"
    r"\S+(?: \S+){0,2}? (?:is|refer|mean|usually|denote))"
)
_NAMING = (
    rf"(?:and |which (?:is|are) )?{_ADVERB}(?:(?:better |otherwise |well )?(?:known|referred to|abbreviated|styli[sz]ed"
    rf"|written|spel(?:led|t)|romani[sz]ed|shortened) {_ADVERB}"
    r"(?:(?:by|under) (?:his|her|the|their|its) (?:\w+ )?name |as |to )?"
    r"|called |named |termed |nicknamed |a\.?k\.?a\.? |also,? |officially |formerly |simply |just |even )"
)
_BETWEEN_NAMES = re.compile(
    rf"(?:[,;]? or |[,;] (?:and )?| (?=(?:also|better|commonly|sometimes|often|known|aka) ))(?:{_NAMING})*"
)
_NAMING_ASIDE = re.compile(rf"(?:or |{_NAMING})+")
_NAMING_MARK = re.compile(rf" or | {_NAMING}")
_ARTICLE = re.compile(r"(?:the (?:\w+ )?(?:term|word|name|phrase) |an? |the )", re.IGNORECASE)
_BORN = re.compile(r" (?:born|n[ée]e|(?:\w+ly )?called) ")
_HOLE = re.compile(
    r"^(?:The|An?|(?=,))(?:,[^,]{1,80})??,? (?=(?:is|was|are|were) )"
)  # a template that held the name was dropped
# Of a word, unlike a tool, what it is used for is what it means.
_WORD_FOR = re.compile(
    rf"^([Tt]he (?:term|word|name) [^,]{{1,40}}?),? (?:is {_ADVERB}(?:used for|given to|applied to)|corresponds to) "
)
# "A sealed trait is one that..." is a trait.
_ONE_THAT = re.compile(r"one (?:that|which|where|whose|with|(?:in|for) which) ")
_QUOTED_DEFINITION = re.compile(r'["“]\s*(The |An? )(?=[a-z]+ [a-z])')  # a title would have more capitals
_MODIFIED = re.compile(r"(?i:an?) (?:[a-z-]+ ){1,2}([a-z]+)")
_EVENT = re.compile(
    r"\b(?:\d{4} )?(?:death|murder|killing|assassination|execution|lynching|shooting|suicide|disappearance|kidnapping"
    r"|abduction|arrest|trial|impeachment|funeral|wedding|coronation|inauguration|presidency|reign)s? of ",
    re.IGNORECASE,
)
# "Words that sound alike are called homophones."
_CALLING = re.compile(
    rf" (?P<be>is|are) {_ADVERB}(?:called|termed|known as|referred to as) (?:an? |the )?[\"“']?(?P<name>[\w -]+?)"
    r"[\"”']?(?:[.,;]| which| or |$)"
)
_FINITE = re.compile(r"^(?:It|They|This|These|When|If)\b|^(?:(?!that|which|who).)*\b(?:is|are|was|were)\b")
_VERB_FIRST = re.compile(r"(?:Represents|Indicates|Designates|Signifies) (?=an? )")  # as manuals of programs define
_PRONOUN = re.compile(r"(?:It|He|She|They|This|These)$")
_APPOSITION = re.compile(r", ((?:an?|the|one of) [^,]+),")
_CLASSIFIERS = (["tree"], ["plant"], ["person"], ["language"], ["species"], ["family"], ["series"])
_PARTICLES = words("name_particles") | {"of", "the", "and", "a", "an", "am", "in", "on", "for"}


def frame(sentence: str, title: str, *, dated: bool = False, fragment: bool = False) -> Frame:
    """Take a sentence apart. With life dates in it, a name as its subject is the title's bearer.

    `fragment` says that it may be a bare noun phrase.
    """
    name = split_qualifier(title)[0]
    domain = ""
    if (opening := _before_the_term(sentence, name)) and opening["article"].startswith("the") and opening[0][-2] != ",":
        sentence = sentence[opening.end() :]
    elif (opening := _opening(sentence, name)) and not sentence.lower().startswith(name.lower()[: opening.end() - 2]):
        sentence, domain = sentence[opening.end() :], opening["domain"] or ""
    elif opening := re.match(r"In (?P<domain>[a-z]+(?: [a-z]+)?) (?=an? |the )", sentence):
        sentence, domain = sentence[opening.end() :], opening["domain"]
    elif opening := _before_the_term(sentence, name):
        sentence = sentence[opening.end() :]
    sentence = _WORD_FOR.sub(r"\1 refers to ", _HOLE.sub("It ", sentence))
    if verb_first := _VERB_FIRST.match(sentence):
        return Frame(Subject.ABSENT, f"It is {sentence[verb_first.end() :]}")
    if verb_first := _COPULA.match(f" {sentence[:1].lower()}{sentence[1:60]}"):
        return Frame(Subject.ABSENT, f"It is {sentence[verb_first.end() - 1 :]}")
    if (
        (calling := _CALLING.search(sentence))
        and key(calling["name"]) == key(name)
        and not _FINITE.search(calling.string, 0, calling.start())
    ):
        start = sentence[:1].lower() + sentence[1 : calling.start()]
        plural = calling["be"] == "are"
        return Frame(Subject.ABSENT, f"{'They are' if plural else 'It is'} {start}", domain=domain, plural=plural)
    found = sentence.lower().find(name.lower(), 0, len(name) + 12)
    after_title = found + len(name) if found >= 0 else 0
    for copula in _COPULA.finditer(sentence, after_title):
        before = sentence[: copula.start()]
        is_closed = copula[0].startswith(",") and _INSERTED_CLAUSE.search(before, after_title)
        if not is_closed and _CLAUSE.search(before, after_title):
            continue
        mention, *others = _split_names(before, after_title)
        names = tuple(_bare(part) for part in (mention, *others))
        subject = _whose(names, name, dated)
        if subject is Subject.OTHER_THING and _holds_title(before, names, name):
            subject = Subject.OTHER_NAME
        if subject is Subject.OTHER_THING and not opening and (before[:1].islower() or len(mention.split()) > 8):
            break
        predicate = sentence[copula.end() :]
        if when := _DATED.match(predicate) or (copula[0].endswith(", ") and _INSERTION.match(predicate)):
            predicate = predicate[when.end() :]
        if quoted := _QUOTED_DEFINITION.match(predicate):
            predicate = quoted[1].lower() + predicate[quoted.end() :]
        if _ONE_THAT.match(predicate) and (kind := _MODIFIED.fullmatch(mention)):
            predicate = f"a {kind[1]}{predicate.removeprefix('one')}"
        plural = copula["be"] in ("are", "were") or copula[0].endswith((" form ", " constitute "))
        text = f"{'They are' if plural else 'It is'} {predicate}"
        called, apposition = _called(names, before), _apposition(before + ",", after_title)
        return Frame(subject, text, mention, names, called, domain, plural, before, apposition)
    return _without_copula(sentence, name, after_title, domain, fragment and not (opening and not domain))


def _opening(sentence: str, name: str) -> re.Match[str] | None:
    """It ends before the title, though "In music, | drums, or membranophones, are" looks like a longer list."""
    found = _OPENING.match(sentence)
    if found and _COPULA.match(sentence, found.end() - 1) and (title := sentence.lower().find(f", {name.lower()}")) > 0:
        return _OPENING.match(sentence, 0, title + 2)
    return found


def _before_the_term(sentence: str, name: str) -> re.Match[str] | None:
    """An opening without a comma: "In law and in trade | a lien is", "During the war | the term blitz meant"."""
    found = _UNMARKED_OPENING.match(sentence)
    return found if found and sentence[found.end("article") :].lower().startswith(name.lower()) else None


def _without_copula(sentence: str, name: str, after_title: int, domain: str, fragment: bool) -> Frame:
    mention, rest = sentence[:after_title], sentence[after_title:]
    if after_title and key(_bare(mention)) == key(_bare(name)):
        if rest.startswith((":", " -", " –", " —")):
            return Frame(Subject.TITLE, _description(rest.lstrip(":-–— ")), mention)
        if not rest[:1].isalnum() and not mention.startswith(("a ", "an ", "the ")):
            if mention.startswith("The ") and not rest.startswith(","):
                return Frame(Subject.TITLE, sentence, mention)  # it may hold its own type: "The 1956 season ran..."
            apposition = _apposition(rest + ",", 0)
            return Frame(Subject.TITLE, "It" + rest.removeprefix(f", {apposition},"), mention, apposition=apposition)
    if sentence[:1].islower() or sentence.startswith(("A ", "An ", "Any ", "One of ")):
        return Frame(Subject.ABSENT, f"It is {sentence[0].lower()}{sentence[1:]}", domain=domain)
    if fragment and re.match("The [a-z]", sentence) and name.lower()[:4] not in sentence[:40].lower():
        return Frame(Subject.ABSENT, f"It is t{sentence[1:]}", domain=domain)
    if (
        fragment
        and not sentence.lower().startswith(name.lower()[:-1] or name)
        and (statement := as_statement(sentence))
    ):
        return Frame(Subject.ABSENT, statement[0], domain=domain, plural=statement[1])
    return Frame(Subject.ABSENT, sentence, domain=domain, plural=name.islower() or singular(name) != name)


def _description(text: str) -> str:
    statement = as_statement(text)
    return statement[0] if statement else f"It is {text[:1].lower() + text[1:] if _ARTICLE.match(text) else text}"


def _split_names(text: str, after_title: int) -> list[str]:
    first, *others = _BETWEEN_NAMES.split(text[after_title:])
    return [text[:after_title] + first, *filter(None, others)]


def _called(names: tuple[str, ...], subject: str) -> tuple[str, ...]:
    """A bare comma may bring a title or a place, as in "Paris, Texas"; it brings a name only in a list of names."""
    first = names[:1] if not split_head(names[0])[2] and " and " not in names[0] else ()
    naming = _NAMING_MARK.search(subject)
    if naming is None:
        return first
    is_list = naming[0] == " or " and all(name.islower() for name in names[1:])
    return (
        *first,
        *(name for name in names[1:] if " and " not in name and (is_list or subject.find(name, naming.start()) >= 0)),
    )


def names_in_aside(aside: str) -> list[str]:
    """The names in "also known as X or Y"."""
    names = []
    for part in aside.split(";"):
        if naming := _NAMING_ASIDE.match(part := part.strip(", ")):
            names += [_bare(name) for name in _BETWEEN_NAMES.split(part[naming.end() :]) if " and " not in name]
    return names


def _apposition(text: str, start: int) -> str:
    found = _APPOSITION.match(text, start) if start or text.startswith(",") else None
    return found[1].rstrip(".") if found else ""


def _bare(name: str) -> str:
    name = name.strip(" ,:")
    article = _ARTICLE.match(name)
    name = name[article.end() :] if article else name
    return name[1:-1] if name[:1] in "\"“'" and name[-1:] in "\"”'" and name.count('"') <= 2 else name


def looks_like_a_name(text: str) -> bool:
    return bool(text) and all(
        not word[0].islower() or word in _PARTICLES or not word.islower() for word in text.split()
    )


def _whose(names: tuple[str, ...], title: str, dated: bool) -> Subject:
    spellings = {key(_bare(title)), key(title.partition(", ")[0])}
    if any(key(name) in spellings for name in names):
        return Subject.TITLE
    subject = _BORN.split(names[0])[0]
    if _PRONOUN.match(subject):
        return Subject.OTHER_NAME
    if _EVENT.match(title) and not _EVENT.search(subject):
        return Subject.OTHER_THING  # "Death of Colm Avery" begins with who he was
    title = _bare(title.partition(", ")[0])
    title_words, subject_words = _stems(title), _stems(subject)
    before, head, _ = split_head(subject)
    if not title_words or not subject_words:
        return Subject.OTHER_THING
    if _stems(before + head) == title_words or "".join(title_words) == "".join(subject_words):
        return Subject.TITLE
    if len(subject_words) > 1 and "".join(word[0] for word in subject_words if word not in _PARTICLES) == title.lower():
        return Subject.OTHER_NAME
    is_name = looks_like_a_name(subject) and "'s " not in subject.replace(title, "")
    covers_title = set(title_words) <= set(subject_words)
    title_head = _stems(split_head(title)[1])[-1:]
    has_title_head = bool(title_head) and title_head[0] in _stems(before + head)
    if split_head(title)[2] and not (has_title_head or dated) and set(subject_words) <= set(title_words):
        return Subject.OTHER_THING  # "Geography of Peru" begins with what Peru is
    if is_name and covers_title and (dated or has_title_head):
        return Subject.TITLE
    if is_name and looks_like_a_name(title) and (dated or has_title_head or not split_head(title)[2]):
        alike = fuzz.partial_ratio(" ".join(title_words), " ".join(subject_words)) >= 70
        if dated or alike or set(title_words) & set(subject_words) - _PARTICLES:
            return Subject.OTHER_NAME
    is_known_as = any(name.endswith((f" as {title}", f" name {title}")) for name in names)
    if looks_like_a_name(title) and not split_head(title)[2] and (dated or is_known_as):
        return Subject.OTHER_NAME
    if subject_words[:-1] == title_words and title[1:].islower() and subject[1:].islower():
        return Subject.OTHER_NAME  # "Quill" begins with "A quill pen"
    if len(subject_words) <= len(title_words) + 3 and (
        title_head == _stems(head)[-1:]
        or (covers_title and has_title_head and not subject.islower() and len(subject_words) <= len(title_words) + 2)
        or fuzz.ratio("".join(title_words), "".join(subject_words)) >= 80
    ):
        return Subject.OTHER_NAME
    return Subject.OTHER_THING


def _holds_title(subject: str, names: tuple[str, ...], title: str) -> bool:
    """The title may be any of the subject's names, all of it, or its start: "Jiminto or the Liberal Party"."""
    title_words, subject_words = _stems(_bare(title)), _stems(_bare(subject))
    if subject_words == title_words or re.search(
        rf"\b(?:as|called) (?:the )?{re.escape(title)}(?:,| and | or |$)", subject
    ):
        return True
    if " or " in subject and any(_whose((name,), title, dated=False) is Subject.TITLE for name in names[1:]):
        return True
    # "The oak tree" is the oak, and "Assyrians" are the Assyrian people.
    first = _stems(names[0])
    return (first[:-1] == title_words and first[-1:] in _CLASSIFIERS) or (
        title_words[:-1] == first and title_words[-1:] in _CLASSIFIERS
    )


def _stems(text: str) -> list[str]:
    return [singular(word) for word in plain_words(text)]
