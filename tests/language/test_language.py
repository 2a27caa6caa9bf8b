"""Chinese, and a language that a teacher brings."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from helpers import RIVERS, SMALL, run

import statespace as ss
from statespace.language import ENGLISH, load_language, sentences
from statespace.language.sentences import placeholders

CHINESE = load_language("zh")
COMMANDS = [
    "show",
    "solve --limit 2",
    "count --simple-paths --budget partial_paths=1e5",
    "explain",
    "compare",
    "search --strategy bfs,dfs,ucs",
    "search",
]


def english_in(text):
    """Words of two letters or more, but for Hanoi's states and the name of an option."""
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\b[ABC]+\b|--limit", "", text)))


def text_of(svg):
    return " ".join(e.text or "" for e in ElementTree.parse(svg).iter() if e.tag.endswith("}text"))


def test_every_sentence_has_its_translation():
    assert CHINESE.templates.keys() == ENGLISH.templates.keys()
    for key, template in CHINESE.templates.items():
        assert placeholders(template) == placeholders(ENGLISH.templates[key]), key


@pytest.mark.parametrize("name", SMALL)
def test_no_english_is_printed(name, tmp_path):
    for command, *options in map(str.split, COMMANDS):
        result = run(command, name, *options, "--language", "zh")
        assert result.out or "partial_paths" in result.err, result.err
        assert not english_in(result.out), command
    run("solve", name, "--json", "-o", tmp_path / "s.json")
    solution = json.loads((tmp_path / "s.json").read_text(encoding="utf-8"))["solutions"][0]
    for crossings in (solution["crossings"], solution["crossings"][:2], solution["crossings"][1:]):
        moves = json.dumps({"solutions": [{"crossings": crossings}]})
        verdict = ss.check(name, moves, language="zh")
        # A Problem's wrong move is quoted as it was written.
        assert not english_in(str(verdict) if name in RIVERS else verdict.message)


@pytest.mark.parametrize(
    "command",
    [
        "solve missionaries --set m=4 --set c=4",
        "explain couples --set n=4",
        "explain bridge --set limit=16",
        "explain missionaries --state right:2个传教士[船]",
        "count soldiers --states",
        "count couples --fold --states",
        "smallest-boat couples",
        "check-heuristic missionaries --heuristic left.everyone",
        "search bridge --strategy astar --heuristic left.everyone --steps",
        "sweep couples --vary n=3,4",
    ],
)
def test_no_english_in_other_answers(command):
    result = run(*command.split(), "--language", "zh")
    assert result.out and not english_in(result.out), result.err


@pytest.mark.parametrize("name", SMALL)
def test_no_english_is_drawn(name, tmp_path):
    space, path = ss.explore(name), tmp_path / "figure.svg"
    for subject in (space, space.shortest_path(), ss.compare(space)):
        ss.export(subject, path, language="zh")
        assert re.search("[一-鿿]", text_of(path)) and not english_in(text_of(path))


@pytest.mark.parametrize(
    "command",
    [
        "draw missionaries --layout lattice -o",
        "draw missionaries --labels tuples --view all -o",
        "draw wolf-goat-cabbage --layout cube -o",
        "draw wolf-goat-cabbage --exercise -o",
        "draw couples --fold -o",
        "draw bridge --set limit=17 --depth 2 -o",
        "draw soldiers --engine graphviz -o",
        "search missionaries --strategy astar --heuristic left.everyone-1 --draw",
        "sweep couples --vary n=3,4 --draw",
    ],
)
def test_no_english_in_other_figures(command, tmp_path):
    result = run(*command.split(), tmp_path / "f.svg", "--language", "zh")
    assert result.status == 0, result.err
    assert not english_in(text_of(tmp_path / "f.svg"))


@pytest.mark.parametrize("name", SMALL)
def test_data_is_the_same_in_every_language(name):
    english, chinese = ss.explore(name), ss.explore(name, language="zh")
    assert english.shortest_path().to_dict() == chinese.shortest_path().to_dict()
    assert english.shortest_path().states == chinese.shortest_path().states
    assert dict(english.summary()) == dict(chinese.summary())


@pytest.mark.parametrize("name", RIVERS)
def test_a_saved_puzzle_takes_a_language_key_and_goes_back(name):
    puzzle = ss.loads('language = "zh"\n' + ss.to_toml(ss.load(name)))
    assert puzzle == ss.load(name, language="zh")
    assert ss.load(puzzle, language="en") == ss.load(name)


def test_a_saved_puzzle_is_translated_after_it_is_edited():
    text = ss.to_toml(ss.load("wolf-goat-cabbage")).replace("goat and cabbage and", "Bob and")
    text = text.replace("cabbage = {}", "Bob = {}").replace("eats the cabbage", "eats the wolf")
    text += '[[rules]]\nunsafe = "wolf and Bob"\nreason = "the wolf eats the Bob"\n'
    text += '[[rules]]\nunsafe = "goat and Bob"\nreason = "the goat eats the Bob up"\n'
    reasons = [rule.reason for rule in ss.loads(text, language="zh").rules]
    assert reasons == ["狼会吃掉羊", "羊会吃掉狼", "狼会吃掉Bob", "the goat eats the Bob up"]


def test_the_values_in_a_catalogue_text_are_kept():
    ferry = ss.load("ferry", conflicts=[("big dog", "007")], language="zh")
    assert ferry.rules[0].reason == "big dog和007被留在了一起"
    assert ss.load("couples", n=120, language="zh").rules[-1].reason.startswith("妻120和")
    assert "a_1000" in ss.load("actors-agents", n=1000, language="zh").rules[-1].reason
    jugs = ss.load("jugs", sizes=[1500, 7], target=12, language="zh")
    assert jugs.description.endswith("能装 7 升。请让任意一只壶里恰好有 12 升水。")
    assert ss.load(jugs, language="en").description.count("Jug A holds 1,500 litres.") == 1
    assert ss.load(replace(jugs, name="Mine"), language="en").name == "Mine"


def test_text_of_your_own_stays_as_typed():
    puzzle = ss.Puzzle(["h1", "wolf"], rules=[ss.Rule("h1 and wolf", "the wolf eats the hen")])
    told = ss.load(puzzle, language="zh")
    assert (told._core.naming.labels, told.rules) == (("h1", "狼"), puzzle.rules)
    problem = ss.Problem(0, lambda n: [("fill big", 1)], bool, language="zh")
    assert [crossing.label for crossing, _ in problem.ways_on(0)] == ["fill big"]


def test_a_group_is_known_by_the_name_for_one_of_it():
    puzzle = ss.Puzzle([ss.Actor("pirates", 2)])
    for language, loads in ("en", ["1 pirate", "2 pirates"]), ("zh", ["1个海盗", "2个海盗"]):
        told = ss.load(puzzle, language=language)
        assert [crossing.label for crossing, _ in told.ways_on(told.start)] == loads


def test_the_english_file_is_a_language_to_start_from(tmp_path):
    run("language", "-o", tmp_path / "mine.toml")
    assert load_language(tmp_path / "mine.toml").templates == ENGLISH.templates


def test_plural_rules_and_the_fallback_to_english(tmp_path):
    path = tmp_path / "pl.toml"
    forms = 'one = "{n} stan", few = "{n} stany", many = "{n} stanów", other = "{n} stanu"'
    path.write_text(f'language = "pl"\ncount.states = {{ {forms} }}', encoding="utf-8")
    words = load_language(path)
    said = [words("count.states", n=n) for n in (1, 22, 25)]
    assert said == ["1 stan", "22 stany", "25 stanów"]
    assert words("count.solutions", n=1) == "1 solution"


def language_file(folder, code, *lines):
    path = folder / f"{code}.toml"
    path.write_text("\n".join([f'language = "{code}"', *lines]), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("code", "forms", "said"),
    [
        ("ru", 'one = "одна", other = "{n} шт."', {1: "одна", 21: "21 шт.", 101: "101 шт."}),
        ("ru", 'one = "одна", few = "пара", other = "шт."', {1: "одна", 3: "шт. (3)"}),
        ("pt", 'one = "uma", other = "{n} vezes"', {0: "0 vezes", 1: "uma", 1.5: "1,5 vezes"}),
        ("lv", 'zero = "nav", other = "{n} x"', {0: "nav", 10: "10 x"}),
        ("sl", 'two = "dve", other = "{n} x"', {2: "dve", 102: "102 x"}),
    ],
)
def test_a_number_is_never_false_or_lost(tmp_path, code, forms, said):
    words = load_language(language_file(tmp_path, code, f"count.steps.river = {{ {forms} }}"))
    assert {n: words("count.steps.river", n=n) for n in said} == said


@pytest.mark.parametrize("reason", ['"Eifersucht"', '{ one = "Eifersucht", other = "Neid" }'])
def test_a_reason_that_leaves_out_its_number_still_gives_a_verdict(tmp_path, reason):
    path = language_file(tmp_path, "de", f"catalogue.couples.reason = {reason}")
    assert "Eifersucht" in ss.check("couples", "h1", language=path).message
    assert "(2)" in ss.check("couples", "h2", language=path).message


@pytest.mark.parametrize(
    ("code", "long", "half"),
    [("de", "15.360", "0,5"), ("fr", "15\u202f360", "0,5"), ("zh", "15,360", "0.5")],
)
def test_numbers_follow_the_language(tmp_path, code, long, half):
    words = load_language(language_file(tmp_path, code))
    assert (words("count.solutions", n=15360), words.number(0.5)) == (f"{long} solutions", half)
    assert re.sub(r"\D", "", words.number(7**500)) == str(7**500)


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "count --states",
        "explain",
        "show",
        "compare",
        "search --strategy ucs --steps",
        "search --strategy bfs,ucs",
        "check-heuristic --heuristic 1500.5*left.everyone",
        "sweep --vary seats=2,3",
        "draw -o f.svg",
        "draw --color distance --thickness weight -o f.svg",
        "solve --storyboard f.svg",
        "compare --draw f.svg",
        "search --strategy ucs --max-depth 2 --draw f.svg",
        "sweep --vary seats=2,3 --draw f.svg",
    ],
)
def test_no_number_is_written_in_the_english_way(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *options = command.split()
    german = ["--language", language_file(tmp_path, "de")]
    result = run(name, "bridge", "--set", "times=1200.5,2000.25,5000", *options, *german)
    text = text_of("f.svg") if "f.svg" in command else result.out
    text = re.sub(r"times = \[.*?\]", "", text)  # a parameter stays as it is typed
    assert re.search(r"\d\.\d{3}\b", text), result.err
    assert not re.findall(r"\d,\d{3}\b|\d\.\d\d?\b|\d{4}", text)


def test_a_translated_bank_gets_no_article(tmp_path):
    path = language_file(tmp_path, "de", 'names.left = "links"', 'naming.at = "bei {bank}"')
    assert "are bei links." in str(ss.load("bridge", language=path))


def test_data_keeps_plain_numbers(tmp_path):
    puzzle = ["bridge", "--set", "times=1200.5,2000", "--set", "limit=9000"]
    german = ["--language", language_file(tmp_path, "de")]
    assert json.loads(run("solve", *puzzle, "--json", *german).out)["solutions"][0]["cost"] == 2000
    sweep = ["sweep", *puzzle, "--vary", "seats=2", "--csv"]
    assert run(*sweep, *german).out == run(*sweep).out


def test_one_of_a_group_has_a_label_of_its_own():
    puzzle = ss.Puzzle([ss.Actor("m", 3, label="Missionare", singular="Missionar")])
    assert [c.label for c, _ in puzzle.ways_on(puzzle.start)][:2] == ["1 Missionar", "2 Missionare"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('solved = "Gelöst: {extend}."', r"line 4: verdict.solved: the placeholder \{extend\}"),
        ('solved = "Gelöst: {extent."', "line 4: .* a brace is not matched"),
        ('solved = "{extent.__class__}"', "line 4: .* is broken"),
        ('solved = "{extent:>999999999}"', "line 4: .* is broken"),
        ('solved = "Gelöst."', r"line 4: .* \{extent\} is missing"),
        ('solvd = "{extent}"', "line 4: .* did you mean 'verdict.solved'"),
        ('optimal = ""', "line 4: .* it is blank"),
        ("solved = 3", "line 4: .* expected a sentence"),
        ('solved = { one = "{extent}", other = "{extent}" }', "cannot have plural forms"),
        ('last_list = { one = "{n}" }', "must include 'other'"),
    ],
)
def test_a_broken_sentence_is_named_with_its_line(tmp_path, line, cause):
    path = tmp_path / "de.toml"
    path.write_text(f'language = "de"\n\n[verdict]\n{line}\n', encoding="utf-8")
    with pytest.raises(ss.InputError, match=cause):
        ss.load("bridge", language=path)


def test_a_retired_sentence_is_passed_over_and_a_misspelt_one_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "RETIRED", tmp_path / "retired.txt")
    sentences.RETIRED.write_text("old.saying\nold.count\n")
    text = 'language = "de"\nold.saying = "{x}"\nold.count = { other = "{n}" }\n'
    (tmp_path / "de.toml").write_text(text + 'table.yes = "ja"')
    assert load_language(tmp_path / "de.toml").templates == {"table.yes": "ja"}
    (tmp_path / "de.toml").write_text(text + 'old.sayin = "ja"')
    with pytest.raises(ss.InputError, match=r"line 4: old\.sayin"):
        load_language(tmp_path / "de.toml")


def test_no_retired_sentence_is_still_in_use():
    assert not ENGLISH.templates.keys() & sentences.RETIRED.read_text().split()


@pytest.mark.parametrize("header", ["", 'language = "klingon"'])
def test_a_file_must_say_its_language(tmp_path, header):
    (tmp_path / "x.toml").write_text(f'{header}\nnames.left = "links"')
    assert "language's code" in run("show", "bridge", "--language", tmp_path / "x.toml").err


def test_a_translation_stays_text(tmp_path):
    nasty = "</script><b>$x$ &amp; {{}}"
    (tmp_path / "x.toml").write_text(f'language = "en"\nnotes.start = "{nasty}"')
    ss.export("bridge", tmp_path / "f.svg", language=tmp_path / "x.toml")
    assert "</script><b>$x$ &amp; {}" in text_of(tmp_path / "f.svg")
    page = ss.explorer("bridge", language=tmp_path / "x.toml").html
    assert "</script><b>" not in page
