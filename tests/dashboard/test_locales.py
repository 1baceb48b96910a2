"""The two languages say the same things, and the code asks only for words that exist."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from algorithms.notices import Notice, read_catalogue
from dashboard import lessons
from dashboard.i18n import LOCALES, read_topic

ROOT = Path(__file__).parents[2]
TOPICS = sorted({path.stem for path in LOCALES.glob("*/*.toml")})
LESSONS = sorted({path.stem for path in Path(lessons.__file__).parent.glob("*/*.md")})
ENGLISH_MESSAGES = read_catalogue(Notice.catalogue) | read_catalogue(LOCALES / "en" / "messages")


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def shapes(catalogue):
    return {key: placeholders(template) for key, template in catalogue.items()}


def literal_calls(*functions):
    """The first argument and the keywords of every such call whose first argument is written out."""
    for folder in ("algorithms", "dashboard", "pages"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if (
                    isinstance(node, ast.Call)
                    and ast.unparse(node.func) in functions
                    and isinstance(node.args[0], ast.Constant)
                ):
                    yield node.args[0].value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("topic", TOPICS)
def test_keys_and_placeholders_agree(topic):
    assert shapes(read_topic("zh", topic)) == shapes(read_topic("en", topic))


def test_every_error_and_notice_is_translated():
    assert shapes(read_catalogue(LOCALES / "zh" / "messages")) == shapes(ENGLISH_MESSAGES)


def test_no_code_is_defined_twice():
    files = (LOCALES / "zh" / "messages").glob("*.toml")
    codes = [
        code for path in files for code in re.findall(r"^(\w+) =", path.read_text(encoding="utf-8"), re.M)
    ]
    assert len(codes) == len(set(codes))


@pytest.mark.parametrize("name", LESSONS)
def test_lessons_use_the_same_live_values(name):
    english, chinese = (
        set(lessons.PLACEHOLDER.findall(lessons.read_lesson(lang, name))) for lang in ("en", "zh")
    )
    assert english == chinese


def test_every_message_in_the_code_exists():
    codes = {code for code, _ in literal_calls("InputError", "FileError", "Notice.of", "FileNotice.of")}
    assert len(codes) > 50
    assert codes - ENGLISH_MESSAGES.keys() == set()


def test_every_key_in_the_code_exists_and_gets_its_values():
    for key, given in literal_calls("t", "t_chart", "t_plain"):
        topic, _, name = key.partition(".")
        assert placeholders(read_topic("en", topic)[name]) <= given or None in given, key


def test_chinese_bold_never_ends_in_punctuation_before_a_letter():
    """Markdown would show the asterisks."""
    texts = [text for topic in TOPICS for text in read_topic("zh", topic).values()]
    for text in texts + [lessons.read_lesson("zh", name) for name in LESSONS]:
        for match in re.finditer(r"\*\*(.+?)\*\*(.?)", text):
            assert not (re.search(r"([）。，：”%]|%})$", match[1]) and match[2].isalnum()), match[0]
