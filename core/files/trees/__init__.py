"""Parse trees, one or a treebank: in brackets, or as the nested lists of JSON and Python."""

from core.base.errors import InputError
from core.base.tree import Tree
from core.files.normal_form import plain
from core.files.text import plain_lines
from core.files.trees import limits
from core.files.trees.brackets import bracketed_trees, head_of, tree_from
from core.files.trees.found import Found
from core.files.trees.lists import is_lists, listed_trees

__all__ = ["find_trees", "read_trees", "tree_from"]


def find_trees(text: str) -> Found:
    """Checked, but not built: `tree_from` builds one from its text."""
    if len(text) > limits.MOST_CHARACTERS:
        raise InputError(f"{len(text):,} characters are too many; the most is {limits.MOST_CHARACTERS:,}")
    text = plain(plain_lines(text))
    found = listed_trees(text) if is_lists(head_of(text)) else bracketed_trees(text)
    if not found.trees:
        raise InputError("no trees were found; write one as [S [NP he] [VP ran]] or in round brackets")
    return found


def read_trees(text: str) -> list[Tree]:
    return [tree_from(own) for _, own in find_trees(text).trees]
