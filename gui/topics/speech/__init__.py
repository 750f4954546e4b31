from gui.topics.speech.panel import SpeechPanel

PANEL = SpeechPanel
