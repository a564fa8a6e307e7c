"""A file's bytes as text."""

from confusion_explorer.base.problems import Refusal

# Left to choose among a hundred encodings, the detector mistakes short Western files for rarer ones.
DETECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
OFFERED = [*DETECTED, "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp949", "cp950", "gb18030"]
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
