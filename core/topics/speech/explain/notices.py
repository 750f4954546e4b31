"""What each view has to remark on at a stage of an answer."""

from core.base.notice import Notice, listed
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.inputs import spelled_notices, unanswered
from core.topics.speech.lexicon import ALL_WORDS
from core.topics.speech.recognition import audio_notices, score_notices


def on_phones(numbers: PhoneNumbers) -> list[Notice]:
    n, asked, lexicon = numbers.line, numbers.scene.why_not, numbers.lexicon
    if asked and numbers.heard(n).rival is None:
        return [Notice("unknown", f"{asked[:40]!r} is not in the lexicon, so its prior is 0.")]
    spelled = spelled_notices(lexicon, numbers.lines[n])
    if numbers.phase != "product":
        return spelled
    if spelled or numbers.ranking(n).ranked:
        return spelled + numbers.ranking(n).tie_notices()
    strange = [repr(phone[:12]) for phone in numbers.phones(n) if phone not in lexicon.inventory]
    if strange and 0 < len(lexicon.words) <= ALL_WORDS:
        return [Notice("impossible", f"No word has the phone {listed(dict.fromkeys(strange))}.")]
    return unanswered(numbers.run, [numbers.lines[n]])


def on_ranking(numbers: SignalNumbers) -> list[Notice]:
    notices, asked = audio_notices(numbers.run), numbers.scene.why_not
    if asked and numbers.rival is None:
        notices.append(Notice("unknown", f"There is no model of {asked[:40]!r}, so its prior is 0."))
    if not numbers.steps_trained:
        notices.append(Notice("untrained", "The models are not trained yet, so all words sound alike."))
    elif numbers.utterance is not None and numbers.phase not in ("prior", "likelihood"):
        notices += numbers.ranking(numbers.utterance).tie_notices()
    return notices


def on_recording(numbers: SignalNumbers) -> list[Notice]:
    return _switched_off(numbers) + on_ranking(numbers)


def on_score(numbers: SignalNumbers) -> list[Notice]:
    notices = _switched_off(numbers)
    if test := numbers.held_out:
        if test is numbers.audio:
            notices += audio_notices(numbers.run)
        notices += score_notices(numbers.run, test)
    return notices


def _switched_off(numbers: SignalNumbers) -> list[Notice]:
    """For the views that have no switch to show it."""
    without = numbers.scene.without
    return [] if without == "nothing" else [Notice("without", f"The {without} is switched off.")]
