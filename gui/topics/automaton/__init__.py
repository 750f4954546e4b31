from gui.topics.automaton.panel import AutomatonPanel

PANEL = AutomatonPanel
