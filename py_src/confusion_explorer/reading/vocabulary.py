"""The words people use for columns, axes and classes."""

import re
from collections.abc import Iterable
from functools import lru_cache

from confusion_explorer.base.words import words_of


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# How strongly a name suggests a role.
HINTED, LIKELY, SURE, PLAIN = 0.5, 1.5, 2, 3

ACTUAL = _words(
    "actual actuals true truth truths gold golden gt groundtruth reference references ref refs observed obs "
    "observation expected real ytrue ytest yval truelabel trueclass actuallabel actualclass goldlabel"
)
# Usually the truth, but a prediction when they stand beside one of the words above.
MAYBE_ACTUAL = _words(
    "label labels target targets y class classes outcome category intent answer correct human annotation annotated "
    "manual diagnosis disease condition test val valid"
)
PREDICTED = _words(
    "pred preds predict predicts predicted prediction predictions ypred ypreds yhat hat estimate estimated guess "
    "guessed output outputs classified inferred hypothesis hyp forecast predlabel predclass predictedlabel "
    "predictedclass scored filteredresps"
)
MAYBE_PREDICTED = _words("response result model system classifier decision detected assigned llm ai fitted got")
ALGORITHMS = _words(
    "baseline dummy ensemble rf randomforest xgb xgboost lgb lgbm lightgbm catboost gbm adaboost svm svc knn logreg "
    "logistic glm lr nb bayes dt lda mlp nn cnn rnn lstm resnet vgg vit efficientnet bert roberta distilbert deberta "
    "gpt llama mistral claude gemini qwen"
)
EITHER_SIDE = _words("label labels class category intent answer")  # beside a sure truth, these are the prediction
TEST_OUTPUT = _words("actual")  # beside "expected"
BOOKKEEPING = _words("fold folds kfold split seed epoch batch repeat resample review reviewed escalate escalated")
CONFIDENCE = _words("conf confidence confidences max top top1")
SCORE = _words(
    "score scores prob probs proba probas probability probabilities p logit logits conf confidence confidences "
    "yscore yprob yproba rating risk likelihood softmax sigmoid"
)
_GRADES = _words("score rating risk")  # these also name graded classes, as in true_rating
_TEST = _words("test testresult testoutcome indextest")  # by itself a diagnostic test, not a test set
COUNT = _words("count counts n freq frequency cnt cases num")
WEIGHT = _words("weight weights w wt sampleweight sampleweights caseweight caseweights")
MODEL = _words("model modelname modelid arm system classifier method algorithm algo estimator variant run experiment")
ID = _words("id ids index idx row rows rownames rowname rowid uid uuid key unnamed filename file path")
TOTAL = _words("total totals all sum grandtotal rowtotal columntotal coltotal rowsum colsum overall margin σ")
POSITIVE = _words("1 true yes positive pos + y t present")
NEGATIVE = _words("0 -1 false no negative neg - − n f absent")
_NEUTRAL = _words("label labels class classes y value values name names id ids idx index category ground standard the")
_ROLE_WORDS = ACTUAL | PREDICTED | SCORE | _NEUTRAL | {"of", "max", "model"}
_CODE = re.compile(r"[=\[{:]|^[^(]*\)|\([^)]*$")


def has_word(name: str, vocabulary: frozenset[str]) -> bool:
    words = words_of(name)
    return "".join(words) in vocabulary or any(word.rstrip("0123456789") in vocabulary for word in words)


def is_word(name: str, vocabulary: frozenset[str]) -> bool:
    return "".join(words_of(name)) in vocabulary


def _strength(name: str, sure: frozenset[str], maybe: frozenset[str]) -> float:
    """From 0 (the name does not suggest the role) to 3 (it says just that)."""
    plain = is_word(name, sure) or set(words_of(name)) <= sure | maybe | _NEUTRAL
    if has_word(name, sure):
        return PLAIN if plain else SURE
    return (LIKELY if plain else HINTED) if has_word(name, maybe) else 0


def _is_graded(name: str, role: frozenset[str]) -> bool:
    words = words_of(name)
    return len(words) == 2 and words[0] in role and words[1] in _GRADES


@lru_cache(4096)
def _actual_strength(name: str) -> float:
    if _is_graded(name, ACTUAL | {"human"}):
        return LIKELY
    if has_word(name, PREDICTED) or has_word(name, SCORE):
        return 0
    if is_word(name, _TEST):
        return HINTED
    # Beside "expected", test frameworks call the output "actual", so every other word for the truth outranks it.
    strength = _strength(name, ACTUAL, MAYBE_ACTUAL)
    return strength - 0.25 if has_word(name, TEST_OUTPUT) else strength


def actual_strength(name: str) -> float:
    return _actual_strength(name[:200])  # the cache must not keep long texts alive


def predicted_strength(name: str) -> float:
    if has_word(name, SCORE) or (has_word(name, ACTUAL) and not has_word(name, PREDICTED)):
        return 0
    if is_word(name, _TEST):
        return LIKELY
    return _strength(name, PREDICTED, MAYBE_PREDICTED) or (HINTED if has_word(name, ALGORITHMS) else 0)


def parts_of(name: str) -> tuple[str, ...]:
    """The words of a name, with numbers on their own: prob and 1 for prob1."""
    return tuple(part for word in words_of(name) for part in re.findall(r"\d+|\D+", word))


def subject_of(name: str) -> frozenset[str]:
    """What is left of a name without the words for roles: the task, the model or the class that it is about."""
    return frozenset(parts_of(name)) - _ROLE_WORDS


def is_named_after(guess: str, truth: str) -> bool:
    """As predicted_species and species_prediction.name are after species."""
    own, subject = words_of(guess), words_of(truth)
    added = set(own) - set(subject)
    says_prediction = PREDICTED | {"model"}
    is_extended = bool(subject) and set(subject) <= set(own) and not added.isdisjoint(says_prediction)
    return is_extended and added <= says_prediction | _NEUTRAL and not set(subject) <= _NEUTRAL - MAYBE_ACTUAL


def names_a_role(name: str) -> bool:
    if not 0 < len(words_of(name)) <= 4:
        return False
    return max(actual_strength(name), predicted_strength(name)) >= LIKELY or has_word(name, SCORE)


def role_count(names: Iterable[str]) -> int:
    return sum(map(names_a_role, names))


def names_both_roles(cells: list[str]) -> bool:
    """Whether a line is a header with a truth and a guess, and not code that mentions them."""
    names = [cell for cell in cells[:200] if not _CODE.search(cell[:200])]
    truths = {name for name in names if actual_strength(name) >= LIKELY}
    guesses = [name for name in names if has_word(name, PREDICTED)][:10]
    truths |= {name for name in names for guess in guesses if is_named_after(guess, name)}
    return bool(truths) and any(names_a_role(name) and name not in truths for name in names)
