from gui.topics.entropy.panel import EntropyPanel

PANEL = EntropyPanel
