"""A file's bytes as text."""

import re

from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote

# Left to choose among a hundred encodings, the detector mistakes short Western files for rarer ones.
DETECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
_SCRIPTS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp950": "traditional Chinese",
}
OFFERED = list(dict.fromkeys([*DETECTED, *_SCRIPTS]))
_MOST_BUTTONS = 4
_SAMPLED_BYTES = 20_000
# Far above what odd labels score, and below the 4 of UTF-16 read as single bytes.
_MOST_MESS = 3


def to_utf8(data: bytes, encoding: str) -> tuple[bytes, str]:
    """The text as UTF-8, with no copy made where it already is, and the name of the file's encoding."""
    from charset_normalizer import from_bytes  # not needed for a paste, so kept out of start-up

    choices = [encoding] if encoding else ["ascii", *DETECTED]
    matches = from_bytes(data, cp_isolation=choices, threshold=_MOST_MESS, preemptive_behaviour=False)
    # The library ranks by how much a reading looks like prose, which short labels with symbols do not.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        what = f"text in the encoding {encoding}" if encoding else "text"
        raise Refusal("not-text", f"This file is not {what}. Save the predictions as CSV in UTF-8.")
    return data if match.encoding in ("ascii", "utf_8") else str(match).encode(errors="replace"), match.encoding


def _foreign_words(text: bytes) -> list[str]:
    first = re.search(rb"[\x80-\xff]", text)
    start = max(first.start() - 40, 0) if first else 0
    words = re.split(r"[\0-/:-@\[-^`{-\x7f]+", text[start : start + _SAMPLED_BYTES].decode(errors="ignore"))
    return [word for word in dict.fromkeys(words) if not word.isascii()]


def encoding_notices(text: bytes, encoding: str) -> list[Notice]:
    """Bytes alone cannot tell code pages apart, but a reader who sees a word in each of them can."""
    if encoding not in _SCRIPTS or not (words := _foreign_words(text)):
        return []
    remedies, seen = [], [words]
    for other, script in _SCRIPTS.items():
        respelled = [word.encode(encoding, "replace").decode(other, "replace") for word in words]
        if respelled not in seen and not any("\ufffd" in word for word in respelled):
            seen.append(respelled)
            example = next(new for new, old in zip(respelled, words, strict=True) if new != old)
            remedies.append(Remedy(f"{quote(example)} ({script})", {"encoding": other}))
    message = (
        f"The file does not state its encoding, and was read as {_SCRIPTS[encoding]} ({encoding}), which gives "
        f"{quote(words[0])}. If that looks wrong, choose another encoding."
    )
    return [Notice("encoding-assumed", message, remedies[:_MOST_BUTTONS])]
