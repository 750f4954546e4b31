from gui.topics.senses.panel import SensesPanel

PANEL = SensesPanel
