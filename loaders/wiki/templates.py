"""The words that templates put into a sentence. A dump does not expand them, and one that is not here gives none."""

import calendar
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from entailgraph.loaders.wiki.markup import TEMPLATE

SOUND = "\ue000"  # stands where a pronunciation was, so that its label can go too

_NAME = re.compile(r"\{\{\s*(?:(?:template|subst|safesubst):)?([^|{}:]*)", re.IGNORECASE)
_ARGUMENT = re.compile(r"\|((?>(?:\[\[[^\[\]]*+\]\]|[^|\[]++|\[)*))")
_KEY = re.compile(r"\s*+[\w -]++")
_CONVERSION = re.compile(r"(mi|km|ft|m) to \w+")
_LINKING = re.compile(r"\{\{[^|{}]++(?:\|[\w .'-]{1,40}+)?\|(\w[\w .'-]{1,40}+)\}\}")
_NOTES = (
    "sfn",
    "efn",
    "harv",
    "ref",
    "note",
    "cit",
    "cn",
    "fact",
    "rp",
    "anchor",
    "flagicon",
    "coord",
    "clarif",
    "lang",
)


class Call(NamedTuple):
    values: list[str]
    options: dict[str, str]

    def at(self, position: int) -> str:
        return self.values[position] if -len(self.values) <= position < len(self.values) else ""


def name_of(template: str) -> str:
    found = _NAME.match(template)
    return " ".join(found[1].replace("_", " ").lower().split()) if found else ""


def call_of(template: str) -> Call:
    """The arguments, with the templates in them expanded."""
    call = Call([], {})
    for argument in _ARGUMENT.findall(expand(template[2:-2])):
        before, equals, value = argument.partition("=")
        key = _key(before) if equals else None
        if key and not key.isdecimal():
            call.options[key] = value.strip()
        else:
            call.values.append((value if key else argument).strip())
    return call


@lru_cache(maxsize=1 << 14)
def _key(before_equals: str) -> str | None:
    return before_equals.strip().lower() if _KEY.fullmatch(before_equals) else None


def expand(text: str) -> str:
    return TEMPLATE.sub(lambda found: words_of(found[0], name_of(found[0])), text) if "{{" in text else text


def words_of(template: str, name: str) -> str:
    words = _rendered(template, name)
    # Some templates repeat an argument, so nesting them would double the text at each level.
    return words if len(words) <= 3 * len(template) else ""


def guessed_words(template: str, name: str) -> str:
    """An unknown template in the place of a word mostly links its argument: `a fire {{plink|demon}}`."""
    found = _LINKING.fullmatch(template)
    return found[1] if found and not name.startswith(_NOTES) else ""


def _rendered(template: str, name: str) -> str:
    if name == "formatnum":
        return template[2:-2].partition(":")[2].partition("|")[0].strip()
    if name in _FIXED:
        return _FIXED[name]
    if render := _RENDERERS.get(name):
        return render(call_of(template))
    if name.startswith(("ipa", "respell", "pron", "audio")):
        return SOUND
    if name.startswith("lang-"):
        return call_of(template).at(0)
    if units := _CONVERSION.fullmatch(name):
        return f"{call_of(template).at(0)} {units[1]}"
    if _SHIP_PREFIX.fullmatch(name):
        call = call_of(template)
        return _ship(Call([name.upper(), *call.values], call.options))
    return ""


def _date(values: list[str]) -> str:
    year, month, day = [*values, "", "", ""][:3]
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        month = calendar.month_name[int(month)]
    return " ".join(filter(None, (day.lstrip("0"), month, year)))


def _measure(call: Call) -> str:
    """The quantity as it is given, without its conversion: "5 to 7 km"."""
    ranged = call.at(1) in ("-", "–", "to", "and", "or", "by", "x", "to(-)", "and(-)")
    amount = f"{call.at(0)} {call.at(1).removesuffix('(-)').replace('-', 'to')} {call.at(2)}" if ranged else call.at(0)
    unit = call.at(3 if ranged else 1)
    return f"{amount}{'-' if call.options.get('adj') in ('on', 'mid') else ' '}{unit}".strip("- ")


def _japanese(call: Call) -> str:
    """The English name, then in brackets the others and the extra argument, which often holds the life dates."""
    name = call.at(0) or call.at(2)
    notes = [note for note in (call.at(1), call.at(2), call.at(3), call.options.get("extra")) if note and note != name]
    return f"{name} ({'; '.join(notes)}) {call.at(4)}".rstrip() if notes else name


def _ship(call: Call) -> str:
    name = f"{call.at(0)} {call.at(1)}"
    return f"[[{name} ({call.at(2)})|{name}]]" if call.at(2) else f"[[{name}]]"


def _ship_class(call: Call) -> str:
    name = f"{call.at(0)}-class {call.at(1)}"
    return f"[[{name}|{call.at(0)} class]]" if call.at(2) == "4" else f"[[{name}]]"


def _interlanguage_link(call: Call) -> str:
    # The language code came first in the template's older form.
    title = call.at(1) if re.fullmatch("[a-z]{2}", call.at(0)) else call.at(0)
    return call.options.get("lt") or title


def _fraction(call: Call) -> str:
    if len(call.values) == 3:
        return f"{call.at(0)} {call.at(1)}/{call.at(2)}"
    return f"{call.at(0)}/{call.at(1)}" if len(call.values) == 2 else f"1/{call.at(0)}"


def _list(call: Call) -> str:
    return "<br>".join(call.values)


def _span(prefix: str) -> Callable[[Call], str]:
    return lambda call: f"{prefix} {'–'.join(filter(None, call.values[:2]))}".strip()


def _each(names: str, render: Callable[[Call], str]) -> dict[str, Callable[[Call], str]]:
    return dict.fromkeys(names.split(", "), render)


_SHIP_PREFIX = re.compile("hms|hmas|hmcs|hmnzs|hmt|ins|ms|mv|ps|rfa|rms|sms|ss|uscgc|usns|uss")

_FIXED = {
    **dict.fromkeys(("snd", "spnd", "sndash", "spaced ndash", "spaced en dash", "dash", "snds", "spndash"), " – "),
    **dict.fromkeys(("ndash", "en dash", "endash", "--"), "–"),
    **dict.fromkeys(("mdash", "em dash", "emdash"), "—"),
    **dict.fromkeys(("nbsp", "space", "spaces", "sp", "thinsp", "break", "br"), " "),
    **dict.fromkeys(("'", "`"), "&#39;"),
    **dict.fromkeys(("nbhyph", "hyphen"), "-"),
    **dict.fromkeys(("okina", "ayin"), "ʻ"),
    "'s": "&#39;s",
    "=": "&#61;",
    "!": "&#124;",
    "·": " · ",
    "\\": " / ",
}

_RENDERERS = {
    **_each(
        "nowrap, nobr, nobreak, small, smaller, big, large, sic, abbr, tooltip, abbrlink, em, strong, var, mvar, math, "
        "code, mono, kbd, samp, sc, smallcaps, small caps, sc2, noitalic, nobold, not a typo, notatypo, proper name, "
        "as written, typo, text, vanchor, visible anchor, sub, sup, val, nts, number, dfn, keypress, linktext, flag, "
        "flagcountry, gloss, ipalink, ipa link, angbr, start-date, end-date, birth-date, death-date, date, "
        "birth-date and age, death-date and age, birth year and age, death year and age, birth year, death year, "
        "citation needed span, cn span, clarify span, nihongo foot, underline, iast, polytonic, unicode, nastaliq, by",
        lambda call: call.at(0),
    ),
    **_each("lang, langx, rtl-lang, script, native name, color, wikt-lang, wt", lambda call: call.at(1)),
    **_each("transl, transliteration, tlit, translit, resize", lambda call: call.at(-1)),
    **_each(
        "plainlist, plain list, flatlist, flat list, hlist, ubl, ubil, ublist, unbulleted list, "
        "bulleted list, blist, ordered list, collapsible list, cslist, comma separated entries, br separated entries",
        _list,
    ),
    **_each("marriage, married, flagu, flag country, nowraplinks, center", lambda call: call.at(0)),
    **_each("based on", lambda call: " by ".join(call.values[:2])),
    **_each("video game release, vgrelease, vgr", lambda call: "<br>".join(call.values[1::2])),
    **_each("chem, chem2", lambda call: "".join(call.values)),
    **_each("convert, cvt", _measure),
    **_each("nihongo, nihongo4", _japanese),
    **_each("nihongo title", lambda call: call.at(0)),
    **_each("zh", lambda call: next(filter(None, map(call.options.get, "cstp")), call.at(0))),
    **_each("nihongo3, nihongo krt", lambda call: call.at(2) or call.at(0)),
    **_each("ill, illm, interlanguage link, interlanguage link multi, link-interwiki", _interlanguage_link),
    **_each(
        "birth date, birth date and age, bda, dob, birthdate, death date, death date and age, dda, start date, "
        "end date, start date and age, end date and age, film date, release date, release date and age, dts",
        lambda call: _date(call.values),
    ),
    **_each("oldstyledate, oldstyledatedy", lambda call: f"{call.at(0)} {call.at(1)}"),
    **_each("oldstyledateny", lambda call: call.at(0)),
    **_each("circa, c., ca", _span("c.")),
    **_each("floruit, fl., fl", _span("fl.")),
    **_each("reign, r.", _span("r.")),
    **_each("born in, b., b-abbr", _span("born")),
    **_each("died in, died-in, d., d-abbr", _span("died")),
    **_each("bce, bc", lambda call: f"{call.at(0)} BC"),
    **_each("ce", lambda call: f"{call.at(0)} CE"),
    **_each("as of", lambda call: f"{'as' if 'lc' in call.options else 'As'} of {_date(call.values)}"),
    **_each("frac, sfrac, fraction", _fraction),
    **_each("us$, usd", lambda call: f"US${call.at(0)}"),
    **_each("nee, née, né", lambda call: f"née {call.at(0)}"),
    **_each("w", lambda call: f"[[{call.at(0)}|{call.at(-1)}]]"),
    **_each("ship", _ship),
    **_each("sclass, sclass2, sclass-, sclass2-", _ship_class),
}
