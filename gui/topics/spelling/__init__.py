from gui.topics.spelling.panel import SpellingPanel

PANEL = SpellingPanel
