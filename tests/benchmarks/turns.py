"""The longest that the page's Python is deaf, in headless Chromium, for heavy inputs. It needs Playwright."""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import tomlkit
from playwright.sync_api import TimeoutError as WaitError
from playwright.sync_api import sync_playwright

from core.lessons.lesson import read_lesson
from core.publishing.contents import ROOT
from core.publishing.preview import Preview
from resources import examples_path
from tests.browser.conftest import QUIET, chromium_path
from tests.browser.test_student import LESSON
from tests.browser.visitor import LAPTOP, Visitor

WATCHED_SECONDS, PATIENCE_SECONDS = 2, 15
LISTEN = """() => {
  clearInterval(self.listening);
  let last = performance.now();
  self.longest = 0;
  self.listening = setInterval(() => {
    self.longest = Math.max(self.longest, performance.now() - last);
    last = performance.now();
  }, 5);
}"""
IS_QUIET = "() => document.querySelector('#status').hidden"
IS_COMING = "bool(session.pending or tab.frame.unfinished)"
dice = random.Random(0)


def drawn(choices, count, between=""):
    return between.join(dice.choices(choices, k=count))


def table(rows, columns=2):
    return "\n".join(",".join(f"{dice.gauss(n % 3, 1):.3f}" for _ in range(columns)) for n in range(rows))


def lesson(topic, example=0, **keys):
    """With the keys of that example, if one is named."""
    given = read_lesson(examples_path(topic)).tables[example - 1] if example else {"topic": topic}
    return "own.toml", tomlkit.dumps({"format": 2, "scene": [{**given, **keys}]})


def inputs():
    typos = ["teh", "quik", "brown", "fox", "jumpd", "ovr", "a", "dog", "definately", "recieve"]
    return {
        "Automaton, 60,000 symbols": lesson("automaton", data=drawn("ab", 60_000), k=2),
        "Automaton, 12,000 symbols": lesson("automaton", data=drawn("ab", 12_000), k=2),
        "Automaton, 60 states": lesson("automaton", data=drawn("abcd", 100), k=60),
        "Points, a file of 500,000 rows": ("own.csv", table(500_000)),
        "Points, 20 components in 60 columns": lesson("points", data=table(4_000, 60), k=20),
        "Points, 1,000 restarts": lesson("points", data=table(3_000), k=8, restarts=1_000),
        "Points, Choose k": lesson("points", data=table(9_000), k=3, view="k"),
        "Points, 10,000 iterations": lesson("points", data=table(500), k=5, iterations=10_000, step="M10000"),
        "Coins, 150,000 trials": lesson("coins", data="\n".join(drawn("HT", 40) for _ in range(150_000))),
        "Parsing, a short sentence": lesson("parsing", 8, input="The dog saw a cat."),
        "Parsing, 199 words": lesson("parsing", 2, input="astronomers saw stars" + " with ears" * 98),
        "Parsing, 60 words of English": lesson("parsing", 8, input=drawn(["the dog", "saw a"], 30, " ")),
        "Spelling, 1,200 words": lesson("spelling", 11, input=drawn(typos, 1_200, " ")),
        "Spelling, 19,000 words": lesson("spelling", 11, input=drawn(typos, 19_000, " ")),
        "Tagging, 4,000 words": lesson("tagging", 6, input=drawn(typos, 4_000, " ")),
        "Translation, 100 words": lesson("translation", 4, input=drawn(["ladki", "hai"], 100, " "), beam=200),
        "Sentiment, 50,000 reviews": lesson(
            "sentiment", training="\n".join(f"{'ab'[n % 2]}\t{drawn(typos, 20, ' ')}" for n in range(50_000))
        ),
    }


def longest_turn(visitor, name, text):
    """In seconds, with what the headline then says. The page is left as good as new."""
    page, began = visitor.page, perf_counter()
    page.workers[-1].evaluate(LISTEN)
    visitor.drop(name, text.encode())
    page.wait_for_timeout(1000 * WATCHED_SECONDS)
    try:
        page.wait_for_function(IS_QUIET, timeout=1000 * PATIENCE_SECONDS)
        while perf_counter() - began < PATIENCE_SECONDS and visitor.ask(IS_COMING):
            page.wait_for_timeout(200)
    except WaitError:
        seconds = perf_counter() - began
        page.reload()
        visitor.wait_until_live()
        return seconds, "and still busy"
    said = visitor.ask("tab.state.flash and tab.state.flash.text")
    visitor.ask("session.cancel(), tab.side_runs.cancel(), tab.panel.task.set_aside(), tab.state.dismiss()")
    return page.workers[-1].evaluate("longest") / 1000, said or ""


def measured(site, wanted=""):
    server = Preview(site)
    with sync_playwright() as playwright:
        arguments = [f"--disable-{each}" for each in QUIET]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=arguments)
        visitor = Visitor(browser.new_context(**LAPTOP).new_page())
        visitor.page.add_init_script("localStorage.clear()")
        visitor.open(server.address)
        for label, (name, text) in inputs().items():
            if wanted in label:
                yield label, *longest_turn(visitor, name, text)
    server.close()


def measure():
    with TemporaryDirectory() as folder:
        subprocess.check_output([sys.executable, ROOT / "main.py", "publish", LESSON, folder])
        for label, seconds, said in measured(Path(folder)):
            yield f"The longest turn: {label}", f"{seconds:.1f} s {said}", "", 0, ""
