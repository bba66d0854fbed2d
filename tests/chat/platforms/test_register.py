"""`paizhuo register`."""

import pytest

from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.local.cli import main

URL = "https://paizhuo.invalid"


@pytest.fixture
def register(ctx, mock, capsys):
    def run(*url):
        status = main(["register", mock.name, *url])
        said = "".join(capsys.readouterr())
        assert mock.settings["token"] not in said
        return status, said

    return run


@pytest.mark.parametrize("ending", ["", "/", "/v1/chat/{}"])
def test_it_names_the_webhook_however_the_url_ends(register, mock, ending):
    status, said = register(URL + ending.format(mock.name))
    assert status == 0 and f" {URL}/v1/chat/{mock.name}\n" in said


@pytest.mark.parametrize("platform", ["telegram"])
def test_telegram_gets_the_webhook_its_secret_and_a_menu_in_each_language(register, mock):
    assert "/setprivacy" not in register(URL)[1]
    _, webhook, english, chinese = (call.body for call in mock.calls)
    assert (webhook["url"], webhook["secret_token"]) == (f"{URL}/v1/chat/telegram", mock.settings["secret"])
    assert ("language_code" in english, chinese["language_code"]) == (False, "zh")
    assert all(_is_known(each["command"]) for each in english["commands"])
    mock.has_privacy_mode = True
    assert "/setprivacy" in register(URL)[1]


@pytest.mark.parametrize("platform", ["discord"])
def test_discord_gets_its_commands_and_an_endpoint_that_passes_its_check(register, mock):
    assert "oauth2/authorize?client_id=" in register(URL)[1]
    _, commands, endpoint = (call.body for call in mock.calls)
    assert endpoint == {"interactions_endpoint_url": f"{URL}/v1/chat/discord"}
    unknown = [each["name"] for each in commands if not _is_known(each["name"])]
    assert unknown == ["move"]


def test_without_a_url_it_checks_the_settings(register, mock, monkeypatch):
    assert register()[0] == 0
    variable = f"PAIZHUO_{mock.name.upper()}_TOKEN"
    monkeypatch.setenv(variable, "two words")
    assert register() == (1, f"{variable} is malformed. See docs/platforms/{mock.name}.md.\n")
    monkeypatch.delenv(variable)
    assert f"{variable} is not set" in register()[1]
    assert mock.calls == []


def test_a_wrong_url_or_token_is_named(register, mock, monkeypatch):
    status, said = register("paizhuo.invalid")
    assert status == 1 and "must start with https://" in said
    monkeypatch.setenv(f"PAIZHUO_{mock.name.upper()}_TOKEN", "1:wrong")
    status, said = register(URL)
    assert status == 1 and ("Unauthorized" in said or "token verify failed" in said)


@pytest.mark.parametrize(
    ("platform", "variable", "value", "words"),
    [
        ("telegram", "PAIZHUO_TELEGRAM_USERNAME", "@other_bot", "the token is @paizhuo_bot's"),
        ("discord", "PAIZHUO_DISCORD_PUBLIC_KEY", "ab" * 32, "the public key is not that of Paizhuo"),
    ],
)
def test_settings_from_two_bots_register_nothing(register, mock, monkeypatch, variable, value, words):
    monkeypatch.setenv(variable, value)
    status, said = register(URL)
    assert status == 1 and words in said and len(mock.calls) == 1


def _is_known(word):
    return read_command(f"/{word}", in_private=False).name != "unknown"
