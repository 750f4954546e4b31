"""What the window says of each step of a review."""

from core.decoding.ranking import Ranking
from core.files.normal_form import dictionary_form
from core.topics.sentiment.explain.numbers import SentimentNumbers

QUESTION = "Which class wrote this review?"
VECTOR = {
    "vector": "Which words of the vocabulary does it have?",
    "present": "Each present word adds its weight",
    "absent": "The absent words are evidence too",
}
RANKING = {
    "candidates": "Every class is a candidate",
    "prior": "How common is each class?",
    "likelihood": "How likely is each class to write it?",
    "product": "Multiply: the largest product wins",
}
SKIPPED = {"unknown": "is unknown, so it is left out", "repeated": "has been counted already"}


def review_headline(numbers: SentimentNumbers) -> str:
    if numbers.is_blank or not numbers.part:
        return QUESTION
    if numbers.part == "absent":
        return VECTOR["absent"]
    return _verdict(numbers) if numbers.part == "product" else _of_word(numbers)


def vector_headline(numbers: SentimentNumbers) -> str:
    if numbers.is_blank:
        return QUESTION
    if numbers.part == "absent" and numbers.scene.model != "bernoulli":
        return "This model takes no notice of absent words"
    return VECTOR.get(numbers.part, QUESTION)


def ranking_headline(numbers: SentimentNumbers) -> str:
    if numbers.is_blank:
        return QUESTION
    if numbers.scene.without != "nothing":
        return f"Who would win without the {numbers.scene.without}?"
    return RANKING.get(numbers.part, QUESTION)


def features_headline(numbers: SentimentNumbers) -> str:
    return QUESTION if numbers.is_blank else _verdict(numbers)


def _of_word(numbers: SentimentNumbers) -> str:
    review, step = numbers.review(numbers.line), numbers.step
    if not (token := review.token(step)):
        return "Before any word: how common is each class?"
    c, strength = (values[review.places[step - 1]] for values in review.leanings)
    nobody = "neither class" if len(numbers.classes) == 2 else "no one class"
    says = SKIPPED.get(review.fate(step), f"speaks for {numbers.name(c)[:20] if strength else nobody}")
    name = numbers.word(token.word) if review.fate(step) != "unknown" else token.text
    if dictionary_form(name) != dictionary_form(token.text):
        return f"“{token.text[:20]}”, as “{name[:20]}”, {says}"
    return f"“{token.text[:20]}” {says}"


def _verdict(numbers: SentimentNumbers) -> str:
    likelihoods = numbers.review(numbers.line).log_likelihoods
    best = Ranking(numbers.classes, numbers.classifier.log_priors, likelihoods).winners
    if len(best) and not numbers.review(numbers.line).times:
        ground = "the absent words say" if numbers.scene.model == "bernoulli" else "the prior says"
        outcome = "it is a tie" if len(best) > 1 else f"only {ground} {numbers.name(best[0])[:24]}"
        return f"No known word counts: {outcome}"
    if len(best) != 1:
        return "The likeliest classes tie" if len(best) else "Every class is ruled out"
    answer = f"The likeliest class is {numbers.name(best[0])[:24]}"
    if numbers.document is None:
        return answer
    label = int(numbers.experiment.labels[numbers.document])
    return f"{answer}, as labelled" if label == best[0] else f"{answer}, not {numbers.name(label)[:24]}"
