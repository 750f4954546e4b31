"""The recurrences that every machine with hidden states shares."""
