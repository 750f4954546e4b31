from gui.topics.bayes.panel import BayesPanel

PANEL = BayesPanel
