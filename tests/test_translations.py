"""The PO files are valid, safe as printf formats, complete, and hold nothing unused."""

import ast
import functools
import re
import subprocess

import pytest

from conftest import ROOT

LANGUAGES = ["ru", "zh"]
PO_FILES = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("po/**/*.po"))
KEYWORDS = [
    "kb_tr:2",
    "KB_TR",
    "kb_refuse:2",
    "kb_fail:2",
    "kb_at:2",
    "kb_error_place:2",
    "kb_say:2",
    "kb_deny:4",
]
SCRIPTS = ("web", "bindings/wasm")
EVERYTHING = ("**/*",)
SEEN_BY_PLAYERS = (
    "interface/*", "games/**/*", "record/*", "table/*", "coach/*", "follow/*",
    "cli/play/*", "cli/follow/*", "cli/commands/review", "requests/games",
)  # fmt: skip


def entries(text):
    """The (msgid, msgstr) pairs of a PO file, without its header."""
    strings = r'((?:".*"\s*)+)'
    pairs = [
        tuple(ast.literal_eval(f"({part})") for part in parts)
        for parts in re.findall(rf"^msgid {strings}^msgstr {strings}", text, re.MULTILINE)
    ]
    return [pair for pair in pairs if pair[0]]


@functools.cache
def messages(patterns):
    sources = sorted(path for pattern in patterns for path in ROOT.glob(f"src/{pattern}.[ch]"))
    keywords = [f"--keyword={keyword}" for keyword in KEYWORDS]
    command = ["xgettext", "--from-code=UTF-8", "--keyword", *keywords, "--output=-", *sources]
    found = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return {english for english, _ in entries(found)}


@functools.cache
def page_texts():
    """What the page's scripts give to t(), which may be several strings joined by +."""
    string = r'"(?:[^"\\]|\\.)*"'
    scripts = [path for folder in SCRIPTS for path in ROOT.glob(f"{folder}/**/*.js")]
    code = "".join(path.read_text("utf-8") for path in scripts)
    assert not re.search(r'(?<!function )\bt\(\s*[^"\s]', code), "a text must be written out in t()"
    calls = re.findall(rf"\bt\(\s*({string}(?:\s*\+\s*{string})*)", code)
    return {"".join(map(ast.literal_eval, re.findall(string, call))) for call in calls}


def translations(language, pattern="**/*"):
    files = ROOT.glob(f"po/{language}/{pattern}.po")
    return [pair for path in files for pair in entries(path.read_text("utf-8"))]


def needs_translation(message):
    """Not if it has no words of its own, or is about a command-line flag."""
    words = re.sub(r"%[-.*\d$]*[a-z]+", "", message)
    return re.search("[A-Za-z]", words) and not re.search(r"--[a-z]", words)


@pytest.mark.parametrize("name", PO_FILES)
def test_a_file_is_valid_and_keeps_each_format(name):
    text = (ROOT / name).read_text("utf-8")
    assert not re.search(r"^(msgctxt|msgid_plural|#,.*fuzzy)", text, re.MULTILINE)
    marked = re.sub(r"^msgid ", "#, c-format\nmsgid ", text, flags=re.MULTILINE)
    command = ["msgfmt", "--check", "--output-file=/dev/null", "-"]
    done = subprocess.run(command, input=marked, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", PO_FILES)
def test_a_file_has_no_unused_entry(name):
    listed = {english for english, _ in entries((ROOT / name).read_text("utf-8"))}
    assert listed
    assert listed - messages(EVERYTHING) - page_texts() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_files_agree_where_they_overlap(language):
    pairs = translations(language)
    last = dict(pairs)
    assert [pair for pair in pairs if last[pair[0]] != pair[1]] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_players_see_is_translated(language):
    wanted = set(filter(needs_translation, messages(SEEN_BY_PLAYERS)))
    assert wanted
    assert wanted - {english for english, text in translations(language, "*") if text} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_of_the_page_is_translated_with_its_blanks(language):
    known = {english: text for english, text in translations(language, "page/*") if text}
    assert "Your turn" in page_texts()
    assert page_texts() - known.keys() == set()
    for english in page_texts():
        blanks = [set(re.findall(r"\{\w+\}", text)) for text in (english, known[english])]
        assert blanks[0] == blanks[1], english


def ascii_punctuation(text):
    """Each place in a Chinese text that should have full-width punctuation."""
    typed = r"“[^”]*”|^ +\d: |%[-+.*\d$]*[a-z%]+"
    rest = re.sub(typed, "0", text, flags=re.MULTILINE)
    return re.findall(r".{0,8}(?:[,;:!()]|\w\?|[\u4e00-\u9fff]\.).{0,8}", rest)


def test_chinese_has_full_width_punctuation():
    assert ascii_punctuation("提示: %s") == ["提示: 0"]
    assert [place for _, text in translations("zh") for place in ascii_punctuation(text)] == []


@pytest.mark.parametrize(
    ("language", "others"),
    [
        (
            "ru",
            r"защитник|\b(в|за) (\w+ )?(заход[ае]?|коне)\b|\bсдач|довес"
            r"|покры(ть|та)|\b(ты|тебя|твой)\b",
        ),
        ("zh", "王牌|电脑|和局|号座位|缓手|朋友|您|「"),
    ],
)
def test_each_thing_has_one_name(language, others):
    """The names are in docs/contributors/translations.md."""
    texts = [text for _, text in translations(language)]
    assert [text for text in texts if re.search(others, text.lower())] == []


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        (["play", "durak:players=4,teams=on", "--seed", "5", "--bot", "random"], "提示\n记牌器\n"),
        (["play", "-e", "game: doudizhu; hand1: 345678; hand2: 4; hand3: 5"], "提示\n34567\n8\n"),
        (["play", "rps", "--bot", "random"], "石头\n"),
        (["review", "-e", "game: tictactoe; moves: 4, 1, 0, 8, 6", "--seat", "2"], ""),
        (["moves", "-e", "game: durak; trump: Z"], ""),
        (["moves", "-e", "game: chess"], ""),
    ],
)
def test_the_terminal_joins_chinese_texts_with_full_width_punctuation(kibitz, command, typed):
    done = kibitz.run(*command, "--lang", "zh", stdin=typed)
    shown = done.stdout + done.stderr.replace("kibitz: ", "")
    assert not shown.isascii()
    assert ascii_punctuation(shown) == []


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        (["play", "-e", "game: durak; seed: 1"], "cards\n"),
        (["play", "-e", "game: doudizhu; hand1: 345678; hand2: 4; hand3: 5"], "hint\n"),
        (["review", "-e", "game: tictactoe; moves: 4, 1, 0, 8, 6", "--seat", "2"], ""),
    ],
)
def test_russian_has_a_decimal_comma(kibitz, command, typed):
    shown = kibitz.run(*command, "--lang", "ru", stdin=typed).stdout
    assert set(re.findall(r"\d([.,])\d", shown)) == {","}
