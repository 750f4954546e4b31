from gui.topics.tagging.panel import TaggingPanel

PANEL = TaggingPanel
