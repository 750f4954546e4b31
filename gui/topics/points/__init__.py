from gui.topics.points.panel import PointsPanel

PANEL = PointsPanel
