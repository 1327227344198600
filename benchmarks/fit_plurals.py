"""Write the word lists of the nouns whose singular the rules get wrong, from WordNet.

python benchmarks/fit_plurals.py /usr/share/wordnet
"""

import sys
import textwrap
from pathlib import Path

from wordfreq import zipf_frequency

from entailgraph.graph.plurals import by_rule

WORDLISTS = Path(__file__).parent.parent / "graph" / "wordlists"
CREDIT = (
    "# Written by benchmarks/fit_plurals.py from WordNet 3.0, copyright 2006 Princeton University (WordNet licence).\n"
)
RAREST = 1.5  # on the Zipf scale: three uses in a hundred million words


def regular_plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2] not in "aeiou" else f"{noun}s"


def is_commoner(word: str, other: str) -> bool:
    return zipf_frequency(word, "en") > zipf_frequency(other, "en")


def singulars(folder: Path) -> dict[str, str]:
    """The right singular of each form in use. Where two nouns share a plural, the commoner has it."""
    index = (folder / "index.noun").read_text(encoding="utf-8").splitlines()
    nouns = {word for line in index if (word := line.split(" ")[0]).isalpha() and len(word) > 2}
    found = {regular_plural(noun): noun for noun in sorted(nouns, key=lambda noun: (zipf_frequency(noun, "en"), noun))}
    found |= {f"{noun}s": noun for noun in nouns if noun.endswith("se")}
    # A name is seldom the plural of a rarer word: Ellis.
    found = {form: noun for form, noun in found.items() if noun[-1] not in "iu" or is_commoner(noun, form)}
    found |= {f"{noun[:-3]}men": noun for noun in nouns if noun.endswith("man")}
    for line in (folder / "noun.exc").read_text(encoding="utf-8").splitlines():
        form, noun = line.split()[:2]
        # A short or commoner foreign plural is mostly another word or a name: ora, Lari.
        is_other_word = len(form) < 5 or zipf_frequency(form, "en") > zipf_frequency(noun, "en") + 1
        has_commoner = form in found and not form.endswith("ves") and is_commoner(found[form], noun)
        if form.isalpha() and noun in nouns and not has_commoner and (form.endswith("ves") or not is_other_word):
            found[form] = noun
    for noun in nouns:
        if noun not in found or noun.endswith("ics") or not noun.endswith(("s", "men", "ae", "i")):
            found[noun] = noun
    return {form: noun for form, noun in found.items() if zipf_frequency(form, "en") >= RAREST}


def write(name: str, purpose: str, items: list[str], separator: str) -> None:
    lines = textwrap.wrap(" ".join(item.replace(" ", "_") + separator for item in items), 118, break_long_words=False)
    text = "".join(f"{line.replace('_', ' ').rstrip(separator)}\n" for line in lines)
    (WORDLISTS / f"{name}.txt").write_text(f"# {purpose}\n{CREDIT}{text}", encoding="utf-8")


if __name__ == "__main__":
    right = singulars(Path(sys.argv[1]))
    wrong = {form: noun for form, noun in sorted(right.items()) if by_rule(form) != noun}
    plurals = [f"{noun}: {form}" for form, noun in wrong.items() if form != noun]
    write("wordnet_plurals", "Plurals that the rules get wrong, as `singular: plural`.", plurals, ";")
    write(
        "wordnet_not_plurals", "Singulars that end like a plural.", [form for form in wrong if wrong[form] == form], ","
    )
    print(f"The rules err on {len(wrong):,} of {len(right):,} forms.")
