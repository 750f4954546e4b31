"""State diagrams: where states, arcs and labels go, and how an arc is painted."""
