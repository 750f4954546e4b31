from gui.topics.parsing.panel import ParsingPanel

PANEL = ParsingPanel
