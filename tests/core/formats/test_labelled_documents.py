import pytest

from core.errors import InputError
from core.formats.documents import looks_labelled, read_documents, read_folder

TEXTS = ["good, warm fun", "a dull film", "it is great"]


@pytest.mark.parametrize(
    "text",
    [
        "pos\tgood, warm fun\nneg\ta dull film\npos\tit is great\n",
        "# mine\npos: good, warm fun\n\nneg\ta dull film\nPOS: it is great",
        "pos,good, warm fun\nneg,a dull film\npos,it is great",
        'My reviews\n\nID;Review;Sentiment\n1;"good, warm fun";pos\n;;\n2;a dull film;neg\n3;it is great;pos',
        "good, warm fun\tpos\na dull film\tneg\nit is great\tpos",
    ],
)
def test_the_ways_that_people_save_them(text):
    assert read_documents(text)[:3] == (["pos", "neg"], [0, 1, 0], TEXTS)
    assert looks_labelled(text)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("pos\tgood\nneg\tbad\njust some words", "write a label", 3),
        ("pos\tgood\nneg\t\npos\tfine", "the class 'neg' is empty", 2),
        ("pos\tgood\n\tbad\nneg\tpoor", "no label", 2),
        ("text,label\ngood,pos\nbad, sad,neg", "put its text in quotes", 3),
        ("".join(f"c{n}\tword\n" for n in range(101)), "100 classes", 101),
    ],
)
def test_bad_input_names_its_line_and_cause(text, cause, line):
    with pytest.raises(InputError, match=cause) as caught:
        read_documents(text)
    assert caught.value.line == line


def test_a_folder_for_each_class(tmp_path):
    for name, text in {
        "neg/1.txt": "bad",
        "pos/a/2.txt": "so\ngood",
        "pos/3.txt": " ",
        "pos/.junk": "x",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = read_folder(tmp_path)
    assert (found[:3], "pos/3.txt" in found.notices[0].message) == (
        (["neg", "pos"], [0, 1], ["bad", "so\ngood"]),
        True,
    )
    (tmp_path / "neutral").mkdir()
    with pytest.raises(InputError, match="the class 'neutral' is empty"):
        read_folder(tmp_path)
