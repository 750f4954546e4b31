from gui.topics.translation.panel import TranslationPanel

PANEL = TranslationPanel
