from gui.topics.sentiment.panel import SentimentPanel

PANEL = SentimentPanel
