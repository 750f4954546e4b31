"""Seeded damage to a text, to a file's bytes, and to a value in a lesson."""

import json
import re

PIECES = [
    *" \t\n\r,;|\"'()[]{}#%\\/:=-+.*?_<>0019aA",
    *"\0\x0b\x1c\x85\xa0\xad\u0301\u200b\u200d\u2028\u202e\ufeff²½①٣２İßſǆﬃ−–→’“😀",
    *("\n\n", ",,", '""', "->", "|||", "```", "---", "sep=;\n", "states:", "%start ", "%symbols ", "\\\n"),
    *(
        "NA",
        "n/a",
        "#N/A",
        "nan",
        "inf",
        "-0",
        "1e308",
        "1e999",
        "1e-320",
        "1/0",
        "0/0",
        "1_0",
        "1,234",
        "50%",
    ),
    *("9" * 30, "9" * 5000, "Total", "truth", "count", "label", "NULL", "TOP", "-NONE-", "ε", "<s>", "_"),
]
NUMBERS = [
    0,
    1,
    2,
    3,
    -1,
    7,
    0.5,
    -0.5,
    1 - 1e-16,
    5e-324,
    1e-300,
    1e-30,
    1e29,
    1e59,
    1e308,
    2**31,
    2**63,
    10**30,
]
VALUES = [
    *NUMBERS,
    *map(float, ["nan", "inf", "-inf"]),
    True,
    False,
    "",
    " ",
    "a",
    "1",
    [],
    {},
    [[]],
    [0],
    [""],
]


def mutated(text, random):
    for _ in range(random.choice([1, 1, 1, 2, 3, 6])):
        pattern = random.choice([r"(?s).", r"\w+(?:\.\d+)?|\W", r".*\n?"])
        parts = re.findall(pattern, text) or [""]
        a, b = random.randrange(len(parts)), random.randrange(len(parts))
        match random.randrange(10):
            case 0:
                del parts[a]
            case 1:
                del parts[min(a, b) : random.choice([max(a, b), None])]
            case 2:
                parts[a], parts[b] = parts[b], parts[a]
            case 3:
                parts[a] = parts[b]
            case 4:
                parts[a] = (parts[a] * random.choice([2, 3, 30, 1100]))[:20_000]
            case 5:
                old, new = parts[a], random.choice(PIECES)[:30]
                parts = [new if part == old else part for part in parts]
            case 6 | 7:
                parts[a] = random.choice(PIECES)
            case _:
                parts.insert(a, random.choice(PIECES))
        text = "".join(parts)
    return text


def mutated_bytes(content, random):
    at = random.randrange(len(content))
    return (
        content[:at] + random.randbytes(random.randrange(3)) + content[at + random.choice([0, 1, 1, 999]) :]
    )


def mutated_binary(content, random):
    """Mostly in place, and near either end, where formats keep their sizes and offsets."""
    for _ in range(random.choice([1, 1, 2, 4])):
        reach = random.randrange(min(len(content), random.choice([48, 200, len(content)])))
        at = random.choice([reach, reach, len(content) - 1 - reach])
        piece = random.choice([b"\0", b"\xff", b"\x7f", random.randbytes(1)]) * random.choice([1, 1, 2, 4])
        content = content[:at] + piece + content[at + len(piece) :]
    return mutated_bytes(content, random) if random.random() < 0.15 else content


def mutated_value(value, random):
    """Mostly of the same shape, so that it gets past the check of types."""
    if random.random() < 0.1:
        return random.choice(VALUES)
    if isinstance(value, str):
        return mutated(value, random)
    if isinstance(value, bool):
        return not value
    if not isinstance(value, dict | list) or not value:
        return random.choice(NUMBERS if random.random() < 0.8 else VALUES)
    keyed = isinstance(value, dict)
    items = list(value.items() if keyed else enumerate(value))
    at = random.randrange(len(items))
    key, member = items[at]
    match random.randrange(8):
        case 0:
            del items[at]
        case 1:
            items.append((mutated(str(key), random), member))
        case 2 if keyed:
            items[at] = mutated(key, random), member
        case 3:
            member = mutated_value(member, random)
            items = [(key, member) for key, _ in items]
        case _:
            items[at] = key, mutated_value(member, random)
    return dict(items) if keyed else [member for _, member in items]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
