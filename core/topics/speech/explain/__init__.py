"""What the window says of a step: its numbers, for phones and for signals, its notices and its code."""
