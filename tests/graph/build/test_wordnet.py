"""A small lexicon written for the test, in both of WordNet's formats."""

import gzip
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import entailgraph
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import SILENT
from entailgraph.loaders.wordnet.download import download_wordnet

# name: part of speech, lemmas, gloss, pointers. A lemma's senses are in this order.
SYNSETS = {
    "animal": ("n", ["animal", "beast"], "a living thing that moves", []),
    "bird": ("n", ["bird"], "an animal with feathers", [("hypernym", "animal")]),
    "machine": ("n", ["machine"], "a device that does work", []),
    "crane1": ("n", ["crane"], "a machine that lifts loads", [("hypernym", "machine")]),
    "crane2": ("n", ["crane"], "a tall wading bird of marshes", [("hypernym", "bird")]),
    "wing": ("n", ["wing"], "a limb for flying", [("holo_part", "bird")]),
    "person": ("n", ["person"], "a human being", []),
    "scientist": ("n", ["scientist"], "a person who does research", [("hypernym", "person")]),
    "chemist": ("n", ["chemist"], "a scientist who studies substances", [("hypernym", "scientist")]),
    "dalton": ("n", ["Dalton", "John Dalton"], "English chemist", [("instance_hypernym", "chemist")]),
    "arrival": ("n", ["arrival"], "the act of coming", []),
    "arrive": ("v", ["arrive"], "come to a place", [("derivation", "arrival")]),
    "snore": ("v", ["snore"], "breathe noisily in the night", [("entails", "sleep")]),
    "sleep": ("v", ["sleep"], "rest with closed eyes", []),
    "seat": ("n", ["seat"], "a centre of authority", []),
    "see1": ("n", ["see"], "the seat of a bishop", [("hypernym", "seat")]),
    "perceive": ("v", ["perceive"], "become aware of", []),
    "see2": ("v", ["see"], "perceive by sight", [("hypernym", "perceive")]),
    "see3": ("v", ["see"], "understand", []),
    "see4": ("v", ["see"], "pay a visit to", []),
    "organism": ("n", ["organism"], "a thing that lives", []),
    "food": ("n", ["food"], "what is eaten", []),
    "vegetable": ("n", ["vegetable"], "a part of a plant that is eaten", [("hypernym", "food")]),
    "leek1": ("n", ["leek"], "a plant like an onion", [("hypernym", "organism")]),
    "leek2": ("n", ["leek"], "its white stem, cooked", [("hypernym", "vegetable"), ("holo_part", "leek1")]),
    "chair": ("n", ["chairman", "chairwoman"], "a person who leads a meeting", [("hypernym", "person")]),
    "researcher": ("n", ["researcher"], "a person who looks into things", [("hypernym", "person")]),
    "archivist": ("n", ["archivist"], "a researcher in old papers", [("hypernym", "researcher")]),
    "analyst": ("n", ["analyst"], "a researcher of markets", [("hypernym", "researcher")]),
    "organization": ("n", ["organization"], "people who work together", []),
    "body": ("n", ["administrative unit"], "an organization that governs", [("hypernym", "organization")]),
    "hot": ("a", ["hot"], "of high temperature", [("antonym", "cold")]),
    "cold": ("a", ["cold"], "of low temperature", [("antonym", "hot")]),
}
SYMBOLS = {"hypernym": "@", "instance_hypernym": "@i", "holo_part": "#p", "derivation": "+", "antonym": "!"}
SYMBOLS["entails"] = "*"
OF_SENSES = ("derivation", "antonym")


def write_dict(folder):
    folder.mkdir()
    offsets = {name: f"{number:08}" for number, name in enumerate(SYNSETS)}
    for letter, file in (("n", "noun"), ("v", "verb"), ("a", "adj")):
        data, index = "  1 A licence.\n", {}
        for name, (part, lemmas, gloss, pointers) in SYNSETS.items():
            if part == letter:
                words = "".join(f"{lemma.replace(' ', '_')} 0 " for lemma in lemmas)
                links = "".join(
                    f"{SYMBOLS[kind]} {offsets[to]} {SYNSETS[to][0]} {'0101' if kind in OF_SENSES else '0000'} "
                    for kind, to in pointers
                )
                data += f'{offsets[name]} 03 {part} {len(lemmas):02x} {words}{len(pointers):03} {links}| {gloss}; "x"\n'
                for lemma in lemmas:
                    index.setdefault(lemma.lower().replace(" ", "_"), []).append(offsets[name])
        (folder / f"data.{file}").write_text(data)
        lines = (f"{lemma} {letter} {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for lemma, at in index.items())
        (folder / f"index.{file}").write_text("".join(lines))
    return folder


def write_lmf(path):
    entries, synsets = {}, ""
    for name, (part, lemmas, gloss, pointers) in SYNSETS.items():
        for place, lemma in enumerate(lemmas):
            links = "".join(f'<SenseRelation relType="{k}" target="{to}-0"/>' for k, to in pointers if k in OF_SENSES)
            entries.setdefault((lemma, part), []).append(f'<Sense id="{name}-{place}" synset="{name}">{links}</Sense>')
        links = "".join(f'<SynsetRelation relType="{k}" target="{to}"/>' for k, to in pointers if k not in OF_SENSES)
        synsets += f'<Synset id="{name}"><Definition>{gloss}</Definition>{links}</Synset>'
    words = "".join(
        f'<LexicalEntry><Lemma writtenForm="{lemma}" partOfSpeech="{part}"/>{"".join(senses)}</LexicalEntry>'
        for (lemma, part), senses in entries.items()
    )
    path.write_text(f'<?xml version="1.0"?>\n<LexicalResource><Lexicon>{words}{synsets}</Lexicon></LexicalResource>')
    return path


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnet")
    with entailgraph.build(write_dict(folder / "dict"), folder / "store") as built:
        yield built


def entailed(kb, term):
    return {(row.term, row.relation) for row in kb.entails(term)}


def test_each_kind_of_pointer_gives_its_relation(kb):
    assert entailed(kb, "bird") == {("animal", "is-a"), ("beast", "is-a")}
    assert entailed(kb, "beast") == {("animal", "same-as")}
    assert ("bird", "part-of") in entailed(kb, "wing")
    assert entailed(kb, "arrive") == {("arrival", "refers-to")}
    assert entailed(kb, "snore") == {("sleep", "implies")}
    assert [(row.term, row.aliases) for row in kb.members("scientist")] == [("John Dalton", ["Dalton"])]
    assert (entailed(kb, "hot"), kb.antonyms("hot").column("term")) == (set(), ["cold"])


def test_senses_are_kept_apart(kb):
    assert entailed(kb, "crane") == {("machine", "is-a")}
    assert {term for term, _ in entailed(kb, "crane (bird)")} == {"bird", "animal", "beast"}


def test_without_counts_of_uses_a_verb_with_many_senses_goes_before_its_noun(kb):
    assert entailed(kb, "see") == {("perceive", "is-a")}


def test_a_plant_is_also_the_food_of_its_name(kb):
    assert {("organism", "is-a"), ("vegetable", "is-a"), ("food", "is-a")} <= entailed(kb, "leek")


def test_a_word_for_one_gender_is_no_synonym(kb):
    assert ("chairman", "is-a") in entailed(kb, "chairwoman")
    assert not kb.why("chairman", "chairwoman")


def test_a_qualified_title_does_not_take_in_the_usual_sense(tmp_path):
    (tmp_path / "terms.csv").write_text("title,text\nAnimal (band),Animal is a living group that moves crowds.\n")
    (tmp_path / "redirects.csv").write_text("lhs,rhs,method\nAvis,Bird (heraldry),redirect\n")
    sources = [tmp_path / "terms.csv", tmp_path / "redirects.csv", write_dict(tmp_path / "dict")]
    with entailgraph.build(sources, tmp_path / "store") as kb:
        assert {term for term, _ in entailed(kb, "crane (bird)")} == {"bird", "animal", "beast"}


def test_steps_within_wordnet_cost_next_to_nothing(kb):
    assert kb.score([("John Dalton", "person")])[0].confidence > 0.98


def test_both_formats_give_the_same_rules(kb, tmp_path):
    def rules(opened):
        return {tuple(row)[:5] for row in opened.sample(size=100)}

    with entailgraph.build(write_lmf(tmp_path / "wn.xml"), tmp_path / "store") as other:
        assert rules(other) == rules(kb) != set()


def test_a_sense_joins_the_article_that_means_it(address, tmp_path):
    (tmp_path / "terms.csv").write_text(
        "title,text\nCrane,A crane is a tall bird that lives in marshes.\nVera Lind,Vera Lind is a chemist.\n"
    )
    (tmp_path / "redirects.csv").write_text("lhs,rhs,method,relation\nhot,cold,redirect,same-as\n")
    sources = [write_dict(tmp_path / "dict"), tmp_path / "terms.csv", tmp_path / "redirects.csv"]
    with entailgraph.build(sources, address) as kb:
        assert ("animal", "is-a") in entailed(kb, "crane")
        assert not kb.why("Crane", "machine")
        assert kb.why("crane (machine)", "machine")
        assert "Vera Lind" in kb.members("scientist").column("term")
        assert kb.score([("hot", "cold")])[0].confidence == 0


def test_wordnets_members_do_not_take_a_step_that_was_made_for_a_few(tmp_path):
    rows = [f"Clerk {letter},Clerk {letter} is an archivist." for letter in "ABCDEFGHIJKLMNOPQRST"]
    rows += ["Researcher,A researcher is an analyst who looks into things.", "Ida Voss,Ida Voss is a researcher."]
    (tmp_path / "terms.csv").write_text("\n".join(["title,text", *rows]))
    with entailgraph.build([tmp_path / "terms.csv", write_dict(tmp_path / "dict")], tmp_path / "store") as kb:
        pairs = [("Ida Voss", "analyst"), ("Clerk B", "analyst"), ("Clerk B", "person")]
        assert [row.confidence > 0 for row in kb.score(pairs)] == [True, False, True]


def test_a_source_that_is_added_later_leaves_the_senses_apart(kb, tmp_path):
    (tmp_path / "terms.csv").write_text("title,text\nCrane,A crane is a machine.\nVera Lind,Vera Lind is a chemist.\n")
    kb.copy(tmp_path / "store")
    with entailgraph.open(tmp_path / "store") as own:
        own.add(tmp_path / "terms.csv")
        assert "Vera Lind" in own.members("scientist").column("term")
        assert not own.why("crane (bird)", "machine")
        assert own.antonyms("hot")


def test_damaged_files_are_named(tmp_path):
    (write_dict(tmp_path / "dict") / "data.verb").write_text("  1 A licence.\n00000001 03 v zz\n")
    (tmp_path / "wn.xml").write_text("<LexicalResource><Lexicon><LexicalEntry>")
    (tmp_path / "none.xml").write_text("<LexicalResource/>")
    for source, message in (("dict", "data.verb, line 2"), ("wn.xml", "not valid WN-LMF"), ("none.xml", "no senses")):
        with pytest.raises(InputError, match=message):
            entailgraph.build(tmp_path / source, tmp_path / "store")


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The file that a local server gives as Open English WordNet."""
    (folder := tmp_path / "served").mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        monkeypatch.setenv("ENTAIL_WORDNET_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("ENTAIL_CACHE", str(tmp_path / "cache"))
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder / "english-wordnet-2024.xml.gz"
        server.shutdown()


def test_wordnet_is_downloaded_by_name_once_and_a_wrong_file_is_not_kept(mirror, tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        entailgraph.build("wordnet", "store")
    mirror.write_text("<html>Please sign in</html>")
    with pytest.raises(InputError, match="other than WordNet"):
        entailgraph.build("wordnet", "store")
    mirror.write_bytes(gzip.compress(write_lmf(tmp_path / "wn.xml").read_bytes()))
    with entailgraph.build("wordnet", "store") as kb:
        assert kb.why("chemist", "person")
    mirror.unlink()
    assert download_wordnet(SILENT).exists()


@pytest.mark.parametrize(("kind", "are_organizations"), [("town", False), ("bureau", True)])
def test_places_do_not_become_those_who_govern_them(tmp_path, kind, are_organizations):
    entries = [f"{letter}ton Vale,{letter}ton Vale is a {kind}." for letter in "BCDFGHJKLMNP"]
    entries.append(f"{kind},A {kind} is an administrative unit.")
    (tmp_path / "terms.csv").write_text("\n".join(["title,text", *entries]))
    with entailgraph.build([tmp_path / "terms.csv", write_dict(tmp_path / "dict")], tmp_path / "store") as both:
        assert (("organization", "is-a") in entailed(both, "Bton Vale")) == are_organizations
