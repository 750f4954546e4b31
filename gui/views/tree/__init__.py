"""Parse trees: where the nodes go, what is folded to fit, and how they are drawn and handled."""
