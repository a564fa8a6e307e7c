from confusion_explorer.model.setting_kinds import TEXT
from confusion_explorer.model.settings import DEFAULTS, SPECS, link_options, parse_settings


def test_a_link_carries_settings_and_nothing_about_the_data():
    settings = DEFAULTS.updated({"normalize": "true", "positive": "secret", "actual": "secret", "rename": [("a", "b")]})
    assert settings.query() == "normalize=true"
    assert parse_settings(link_options("?normalize=true&positive=x&utm_source=y")) == (
        DEFAULTS.updated({"normalize": "true"}),
        [],
    )


def test_no_free_text_may_enter_a_link():
    assert [name for name, spec in SPECS.items() if spec.link and (spec.kind is TEXT or spec.kind.repeats)] == []


def test_an_invalid_setting_falls_back_and_says_so():
    settings, notices = parse_settings({"normalize": "sideways", "decimals": "99", "threshold": "nan"})
    assert settings == DEFAULTS
    assert [notice.code for notice in notices] == ["invalid-setting"] * 3
