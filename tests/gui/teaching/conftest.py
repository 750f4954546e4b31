import pytest

LESSON = """format = 2
title = "Week 3"

# Warm up.
[[scene]]
topic = "coins"
title = "First"
notes = "Ask the back row"
data = "HHT\\nTTH\\nHHH"
start = { heads = [0.6, 0.3] }
iterations = 3
until = "M1"

# Leave time for this one.
[[scene]]
topic = "bayes"
title = "Second"
priors = { ill = 0.1, well = 0.9 }
likelihoods = { ill = 0.9, well = 0.2 }

[[scene]]
topic = "coins"
title = "Third"
data_file = "tosses.txt"
step = "M1"
iterations = 2
"""


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "tosses.txt").write_text("HHHH\nTTTH\n")
    (path := tmp_path / "talk.toml").write_text(LESSON)
    return path
