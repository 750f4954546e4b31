from gui.topics.coins.panel import CoinsPanel

PANEL = CoinsPanel
