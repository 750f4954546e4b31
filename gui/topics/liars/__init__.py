from gui.topics.liars.panel import LiarsPanel

PANEL = LiarsPanel
