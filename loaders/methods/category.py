"""category: a category with a plural head names a type of its pages: *Rivers of Peru*, not *Peru*."""

from collections.abc import Iterator

from entailgraph.graph.evidence import SUBCATEGORY, Rule
from entailgraph.graph.names import key
from entailgraph.graph.phrases import NAME, PLACE, WORD
from entailgraph.graph.relations import IS_A
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.category_phrase import CategoryName, categories_of, read_category
from entailgraph.loaders.methods.topic import Topic, topic_of


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    for category, name in categories_of(entry):
        if _is_type(name) or (_is_people(name) and topic_of(entry, definition) is Topic.PERSON):
            for kind in dict.fromkeys(filter(None, (name.singular, _wider_type(name)))):
                yield Rule(entry.title, kind, "category", IS_A, f"Category:{category}", named=False)


def parent_rules(page: Entry) -> Iterator[Rule]:
    """A category's own categories are wider types where they keep its head, or add no condition to another head."""
    name = read_category(page.title)
    if not (name and _is_type(name)):
        return
    for category in page.categories:
        parent = read_category(category)
        if parent and _is_type(parent) and _is_wider(parent, name):
            sentence = f"Category:{page.title} is in Category:{category}"
            yield Rule(name.singular, parent.singular, "category", IS_A, sentence, named=False, wording=SUBCATEGORY)


def _is_type(name: CategoryName) -> bool:
    """A head with a capital ends a name, as in *Pittsburgh Steelers*. Of two heads, a member has only one."""
    head = name.phrase.head
    is_bare = not name.phrase.conditions
    is_topic = head in words("category_topics") or (is_bare and head in words("empty_types"))
    is_one_series = head == "series" and any(each.kind == NAME for each in name.phrase.modifiers[-1:])
    return head.islower() and not (is_topic or is_one_series or name.phrase.other_heads)


def _is_people(name: CategoryName) -> bool:
    """Some groups of people have a capital: *American Quakers*."""
    return name.phrase.head.istitle() and any(each.kind == PLACE for each in name.phrase.modifiers[:1])


def _wider_type(name: CategoryName) -> str | None:
    """Less its dates, names and clauses, as a definition would have it: *American film director*."""
    head = name.phrase.head
    if any(each.text.isdigit() and each.kind == WORD for each in name.phrase.modifiers):
        return head
    if head in words("empty_types") or head in mapping("roles") or head == "person" or " and " in name.text:
        return None
    kept = [each.text for each in name.phrase.modifiers if each.kind in (WORD, PLACE) and each.text[0].isalpha()]
    return " ".join([*kept, head])


def _is_wider(parent: CategoryName, name: CategoryName) -> bool:
    if key(parent.singular) == key(name.singular):
        return False
    conditions, wider = ({each.meant.casefold() for each in one.phrase.conditions} for one in (name, parent))
    is_of_types = parent.phrase.head in words("types_of_types") or parent.phrase.head in words("vague_types")
    return parent.phrase.head == name.phrase.head or (wider <= conditions and not is_of_types)
