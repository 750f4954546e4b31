"""What a finger can hit, in every view of the main tabs' examples and every scene of the three lessons."""

from collections import Counter

from PySide6.QtWidgets import QApplication

from core.lessons.examples import example
from core.lessons.lesson import read_lesson
from core.lessons.open_lesson import OpenLesson
from core.registry import MAIN_TOPICS, TOPICS
from gui.frame.overview import PAGES
from gui.host.services import host
from gui.qt.services import install_services
from resources import LESSONS, examples_path, lesson_path
from tests.gui.web.touch import CHROME, PHONE, TABLET, TouchScreen


def tour(screen):
    """Stops at each picture. An example is two steps on."""
    workspace = screen.workspace
    for topic in MAIN_TOPICS:
        examples = read_lesson(examples_path(topic))
        for number in range(1, len(examples.tables) + 1):
            workspace.documents.open_document(example(examples, number, TOPICS))
            screen.settle()
            tab = workspace.tabs.front
            for view in list(tab.panel.offered_views()):
                tab.session.display(view=view)
                for _ in range(2):
                    screen.settle()
                    tab.session.forward()
                yield f"{topic} {number}, {view}"
    for name in LESSONS:
        workspace.lessons.adopt(lesson := OpenLesson.read(lesson_path(name), TOPICS))
        for index in range(len(lesson.slots)):
            workspace.walk.open(index)
            screen.settle()
            workspace.screen.toggle_overlay(None)
            yield f"{name} {index + 1}"
    for name, page in PAGES.items():
        workspace.screen.toggle_overlay(page)
        yield f"overview of {name}"


def measure(size):
    screen, counts, texts = TouchScreen(size), Counter(), []
    for place in tour(screen):
        screen.settle()
        texts.append(screen.smallest_text())
        for spot, own, answers in screen.grades():
            counts["chrome" if spot.surface.name in CHROME else "stage", own] += 1
            if not answers:
                print(f"  {place}: too little of “{spot.target.name}” answers")
    print(f"{size}: {len(texts)} pictures, no text under {min(texts)} px")
    for (part, own), count in sorted(counts.items()):
        print(f"  {part}: {count} controls have {f'{own} px' if own else 'less'} to themselves")
    screen.workspace.close()


if __name__ == "__main__":
    application = QApplication([])
    install_services()
    host.is_desktop, host.is_touched = False, True
    for size in (PHONE, TABLET):
        measure(size)
