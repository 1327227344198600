from small_world import RULES, write_world


def test_a_context_picks_the_sense(world):
    assert world.entails("Mac").column("term") == ["charity"]
    answer = world.entails("Mac", context="desktop")
    assert answer.column("term") == ["Computer"]
    assert answer.notes[0] == 'In this context, "Mac" is taken as "Macintosh".'
    assert world.entails("jaguar", context="Guitars!").column("term") == ["band"]
    assert world.entails("jaguar", context="the jaguar hunts in the jungle").column("term") == ["cat"]


def test_a_context_fits_through_the_definitions_of_its_words(world):
    assert world.entails("mac", context="hardware").column("term") == ["Computer"]


def test_a_context_that_fits_no_sense_changes_nothing_and_says_so(world):
    answer = world.entails("Jaguar", context="xylophone")
    assert answer == world.entails("Jaguar")
    assert "does not tell the senses" in answer.notes[0]


def test_a_loose_rule_that_is_out_of_place_is_held_back(world):
    assert "Rainy Days" in world.entailed_by("Macintosh").column("term")
    answer = world.entailed_by("mac", context="hardware")
    assert answer.column("term") == ["Mac", "PowerBook", "MacPaint"]
    assert answer.notes[-1] == 'Held back as out of place: "Rainy Days".'
    assert answer[1:].column("confidence") == [0.9, 0.6]
    assert len(world.entailed_by("mac", context="hardware", limit=2)) == 2


def test_members_of_a_word_of_any_sense_have_to_fit(world):
    assert world.members("club", context="jazz").column("term") == ["Blue Note Room"]
    assert len(world.members("club", context="of the")) == 2


def test_pairs_and_names_take_a_context(world):
    assert not world.why("Jaguar", "band")
    assert world.why("Jaguar", "band", context="guitar").column("lhs") == ["Jaguar (band)"]
    assert world.score([("Jaguar", "band"), ("zz", "band")], context="guitar") == [
        ("Jaguar", "band", 0.9, "found"),
        ("zz", "band", 0, "unknown term"),
    ]
    resolved = world.resolve(["Jaguar", "Paris", "zz"], context="guitar")
    assert resolved.column("term") == ["Jaguar (band)", "Paris", None]
    assert world.resolve(["Jaguar"], candidates=2)[1].confidence < resolved[0].confidence < 1


def test_a_context_outweighs_the_qualifier_of_a_store(tmp_path):
    with write_world(tmp_path, rules=RULES, qualifiers=("band",)) as kb:
        assert kb.entails("Jaguar").column("term") == ["band"]
        assert kb.entails("Jaguar", context="spotted, in the jungle").column("term") == ["cat"]


def test_the_commands_take_a_context(run):
    assert "Computer" in run("entails", "mac", "--context", "hardware").out
    assert run("entails", "nothing", "--context", "hardware").status == 1
    held = run("members", "club", "--context", "xylophone")
    assert (held.status, held.out) == (0, "")
    assert "Held back" in held.err
